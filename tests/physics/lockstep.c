/*
 * Preloaded into torres-robot, this replaces its steady clock by the simulation's. A wait on the
 * serial port goes to the rig as a count of milliseconds, and the time that passed comes back.
 */
#include <poll.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static int64_t now_ms = 1000;

static int real_poll(struct pollfd *ends, nfds_t count, int timeout_ms)
{
    struct timespec timeout = {timeout_ms / 1000, timeout_ms % 1000 * 1000000L};

    return ppoll(ends, count, timeout_ms < 0 ? NULL : &timeout, NULL);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name, bugprone-reserved-identifier)
int clock_gettime(clockid_t clock, struct timespec *out)
{
    if (clock != CLOCK_MONOTONIC)
        return (int)syscall(SYS_clock_gettime, clock, out);
    *out = (struct timespec){now_ms / 1000, now_ms % 1000 * 1000000};
    return 0;
}

int poll(struct pollfd *ends, nfds_t count, int timeout_ms)
{
    const char *rig = getenv("LOCKSTEP_FD");
    int64_t wait_ms = timeout_ms;

    if (!rig || count != 1 || ends->fd == STDIN_FILENO || ends->events != POLLIN)
        return real_poll(ends, count, timeout_ms);

    int ready = real_poll(ends, count, 0), channel = (int)strtol(rig, NULL, 10);

    if (ready != 0 || timeout_ms == 0)
        return ready;
    if (write(channel, &wait_ms, sizeof wait_ms) != sizeof wait_ms ||
        read(channel, &wait_ms, sizeof wait_ms) != sizeof wait_ms)
        _exit(1);
    now_ms += wait_ms;
    return real_poll(ends, count, 0);
}

/* What a build with _FORTIFY_SOURCE may call instead. */
int __poll_chk(struct pollfd *ends, nfds_t count, int timeout_ms, size_t size)
{
    (void)size;
    return poll(ends, count, timeout_ms);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name, bugprone-reserved-identifier)
