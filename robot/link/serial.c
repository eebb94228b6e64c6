#include "robot/link/serial.h"

#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>

#include "board/base/clock.h"

enum { SEND_TIMEOUT_MS = 1000, BOOT_LOADER_MS = 2000 };

typedef struct Serial {
    Link link;
    int baud;
    bool is_exclusive;
    int descriptor; /* -1 while closed. */
} Serial;

static bool make_raw(int descriptor)
{
    struct termios settings;

    if (tcgetattr(descriptor, &settings) != 0)
        return false;
    cfmakeraw(&settings);
    settings.c_iflag &= ~(tcflag_t)(IXOFF | IXANY);

    /* Without HUPCL, DTR stays up at the end, and the next opening does not reset an Arduino. */
    settings.c_cflag &= ~(tcflag_t)(CSTOPB | CRTSCTS | HUPCL);
    settings.c_cflag |= CLOCAL | CREAD;
    return tcsetattr(descriptor, TCSANOW, &settings) == 0;
}

/* At once, so that a device that is plugged in again gets its old name. */
static void close_port(Serial *serial)
{
    if (serial->is_exclusive)
        ioctl(serial->descriptor, TIOCNXCL);
    if (serial->descriptor >= 0)
        close(serial->descriptor);
    serial->descriptor = -1;
    serial->is_exclusive = false;
}

/* Whether the process has the master of a pseudo-terminal, as the device behind one does. */
static bool serves_terminal(int process, const glob_t *descriptors)
{
    char prefix[32], target[32];
    int length = snprintf(prefix, sizeof prefix, "/proc/%d/", process);

    for (size_t i = 0; i < descriptors->gl_pathc; i++) {
        const char *path = descriptors->gl_pathv[i];
        ssize_t size =
            strncmp(path, prefix, (size_t)length) == 0 ? readlink(path, target, sizeof target) : -1;

        if (size > 4 && memcmp(target + size - 4, "ptmx", 4) == 0)
            return true;
    }
    return false;
}

/* A serial monitor takes no lock, but it steals the replies. Only /proc shows it. */
static bool is_shared(const Link *link, Error *error)
{
    char device[PATH_MAX], target[PATH_MAX];
    glob_t descriptors;
    int holder = 0;

    if (!realpath(link->name, device) ||
        glob("/proc/[0-9]*/fd/*", GLOB_NOSORT, NULL, &descriptors) != 0)
        return false;
    for (size_t i = 0; !holder && i < descriptors.gl_pathc; i++) {
        int process = (int)strtol(descriptors.gl_pathv[i] + strlen("/proc/"), NULL, 10);
        ssize_t size = readlink(descriptors.gl_pathv[i], target, sizeof target);

        if (process != getpid() && size == (ssize_t)strlen(device) &&
            memcmp(target, device, (size_t)size) == 0 && !serves_terminal(process, &descriptors))
            holder = process;
    }
    globfree(&descriptors);
    if (holder)
        error_set(error, "%s is in use by another program (process %d); close that", link->name,
                  holder);
    return holder;
}

/*
 * Opening a port with modem lines may reset an Arduino, and any byte in its boot loader's first
 * second keeps it there. A pseudo-terminal has no such lines, and would keep TIOCEXCL after a
 * crash.
 */
static bool configure(Serial *serial, Error *error)
{
    int lines = 0;

    if (!make_raw(serial->descriptor) || !serial_set_baud(serial->descriptor, serial->baud))
        return error_set(error, "%s cannot be set to %d baud", serial->link.name, serial->baud);
    if (ioctl(serial->descriptor, TIOCMGET, &lines) == 0) {
        serial->is_exclusive = ioctl(serial->descriptor, TIOCEXCL) == 0;
        clock_sleep_ms(BOOT_LOADER_MS);
    }
    return true;
}

static bool open_port(Link *link, Error *error)
{
    Serial *serial = (Serial *)link;

    close_port(serial);
    serial->descriptor = open(link->name, O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);
    if (serial->descriptor < 0 && errno == EBUSY)
        return error_set(error, "%s is in use by another program", link->name);
    if (serial->descriptor < 0) {
        const char *advice = errno == EACCES ? "join the group that owns it, usually dialout"
                                             : "check the cable and the device's name";

        error_from_errno(error, link->name);
        return error && error_set(error, "%s; %s", error->message, advice);
    }
    if (!isatty(serial->descriptor))
        error_set(error, "%s is not a serial port", link->name);
    else if (flock(serial->descriptor, LOCK_EX | LOCK_NB) != 0)
        error_set(error, "%s is in use by another program", link->name);
    else if (!is_shared(link, error) && configure(serial, error))
        return true;
    close_port(serial);
    return false;
}

static bool send_bytes(Link *link, const void *bytes, size_t size)
{
    Serial *serial = (Serial *)link;

    for (size_t sent = 0; sent < size;) {
        ssize_t count = write(serial->descriptor, (const char *)bytes + sent, size - sent);
        struct pollfd room = {serial->descriptor, POLLOUT, 0};

        if (count >= 0) {
            sent += (size_t)count;
        } else if ((errno != EAGAIN && errno != EINTR) || poll(&room, 1, SEND_TIMEOUT_MS) == 0) {
            close_port(serial);
            return false;
        }
    }
    return true;
}

static int receive_bytes(Link *link, uint8_t *bytes, int room, int timeout_ms)
{
    Serial *serial = (Serial *)link;
    struct pollfd news = {serial->descriptor, POLLIN, 0};

    if (poll(&news, 1, timeout_ms) <= 0)
        return 0;

    ssize_t count = read(serial->descriptor, bytes, (size_t)room);

    if (count > 0)
        return (int)count;
    if (count < 0 && (errno == EAGAIN || errno == EINTR) && news.revents == POLLIN)
        return 0;
    close_port(serial);
    return -1;
}

static int64_t real_time_ms(const Link *link)
{
    (void)link;
    return clock_now_ms();
}

static void destroy(Link *link)
{
    close_port((Serial *)link);
    free(link);
}

Link *serial_link_create(const char *path, int baud, Error *error)
{
    Serial *serial = malloc(sizeof *serial);

    if (!serial) {
        error_set(error, "there is no memory for the link");
        return NULL;
    }
    *serial = (Serial){.link = {.name = path,
                                .open = open_port,
                                .send = send_bytes,
                                .receive = receive_bytes,
                                .now_ms = real_time_ms,
                                .destroy = destroy,
                                .is_shared = is_shared},
                       .baud = baud,
                       .descriptor = -1};
    return &serial->link;
}

bool pseudo_terminal_open(PseudoTerminal *out, Error *error)
{
    int end = posix_openpt(O_RDWR | O_NOCTTY | O_NONBLOCK | O_CLOEXEC);

    *out = (PseudoTerminal){.device_end = end, .host_end = -1};
    if (end >= 0 && grantpt(end) == 0 && unlockpt(end) == 0 &&
        ptsname_r(end, out->path, sizeof out->path) == 0)
        out->host_end = open(out->path, O_RDWR | O_NOCTTY | O_CLOEXEC);
    if (out->host_end >= 0 && make_raw(out->host_end))
        return true;
    error_from_errno(error, "a pseudo-terminal");
    pseudo_terminal_close(out);
    return false;
}

void pseudo_terminal_close(PseudoTerminal *terminal)
{
    if (terminal->device_end >= 0)
        close(terminal->device_end);
    if (terminal->host_end >= 0)
        close(terminal->host_end);
    terminal->device_end = terminal->host_end = -1;
}
