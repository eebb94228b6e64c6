/* A pseudo-terminal stands in for the port, and ioctl() gives it modem lines. */
#include <stdarg.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "robot/link/serial.h"
#include "tests/support/support.h"

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int ioctl(int descriptor, unsigned long code, ...)
{
    va_list arguments;

    va_start(arguments, code);
    void *argument = va_arg(arguments, void *);
    va_end(arguments);
    return code == TIOCMGET ? 0 : (int)syscall(SYS_ioctl, descriptor, code, argument);
}

START_TEST(nothing_is_sent_while_a_boot_loader_may_be_listening)
{
    enum { MEGA_2560_LISTENS_MS = 1000 };
    PseudoTerminal terminal;
    char heard[8] = "";

    ck_assert(pseudo_terminal_open(&terminal, NULL));

    Link *link = serial_link_create(terminal.path, 115200, NULL);
    int64_t reset_ms = clock_now_ms();

    ck_assert(link_open(link, NULL));
    ck_assert_int_gt(clock_now_ms() - reset_ms, MEGA_2560_LISTENS_MS);
    ck_assert_int_eq(read(terminal.device_end, heard, sizeof heard), -1);
    link_destroy(link);
    pseudo_terminal_close(&terminal);
}
END_TEST

TEST_MAIN(nothing_is_sent_while_a_boot_loader_may_be_listening)
