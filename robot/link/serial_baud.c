/* Apart from serial.c, because the kernel's termios2 cannot be included beside <termios.h>. */
#include <asm/termbits.h>
#include <sys/ioctl.h>

#include "robot/link/serial.h"

bool serial_set_baud(int descriptor, int baud)
{
    static const struct {
        int baud;
        tcflag_t name;
    } named[] = {{9600, B9600},     {57600, B57600},   {115200, B115200},
                 {230400, B230400}, {500000, B500000}, {1000000, B1000000}};
    tcflag_t name = BOTHER;
    struct termios2 settings;

    for (int i = 0; i < LENGTH(named); i++) {
        if (named[i].baud == baud)
            name = named[i].name;
    }
    if (ioctl(descriptor, TCGETS2, &settings) != 0)
        return false;
    settings.c_cflag = (settings.c_cflag & ~(tcflag_t)(CBAUD | CIBAUD)) | name;
    settings.c_ispeed = settings.c_ospeed = (speed_t)baud;
    return ioctl(descriptor, TCSETS2, &settings) == 0;
}
