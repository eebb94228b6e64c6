#include "robot/sim/sim_link.h"

#include <poll.h>
#include <stdlib.h>
#include <unistd.h>

#include "robot/link/serial.h"
#include "robot/motion/trajectory.h"

enum { TICK_US = TICK_MS * 1000, BITS_PER_BYTE = 10, TERMINAL_TIMEOUT_MS = 20000 };

typedef struct SimLink {
    Link link;
    Simulator *simulator;
    int64_t since_tick_us;
    PseudoTerminal terminal;
    Link *serial; /* NULL without a terminal. */
} SimLink;

static void pass_time(SimLink *self, int64_t duration_us)
{
    for (self->since_tick_us += duration_us; self->since_tick_us >= TICK_US;) {
        self->since_tick_us -= TICK_US;
        simulator_tick(self->simulator);
    }
}

static void pass_time_on_wire(SimLink *self, size_t size)
{
    pass_time(self, (int64_t)size * BITS_PER_BYTE * 1000000 / self->simulator->profile->baud);
}

static bool is_plugged_in(const SimLink *self)
{
    return self->simulator->fault != FAULT_UNPLUGGED;
}

/* Opening a port takes time, in which the device carries on. */
static bool open_link(Link *link, Error *error)
{
    SimLink *self = (SimLink *)link;

    pass_time(self, TICK_US);
    if (!is_plugged_in(self))
        return error_set(error, "%s is unplugged; plug it in again", link->name);
    return !self->serial || link_open(self->serial, error);
}

/* Sends the bytes from the host's end of the terminal, and reads them at the device's. */
static bool relay_to_device(SimLink *self, const void *bytes, size_t size, uint8_t *arrived)
{
    struct pollfd news = {self->terminal.device_end, POLLIN, 0};

    link_send(self->serial, bytes, size);
    for (size_t done = 0; done < size;) {
        if (poll(&news, 1, TERMINAL_TIMEOUT_MS) == 0)
            return false;
        done += (size_t)int64_max(read(news.fd, arrived + done, size - done), 0);
    }
    return true;
}

static bool relay_to_host(SimLink *self, uint8_t *bytes, int count)
{
    int64_t deadline_ms = link_now_ms(self->serial) + TERMINAL_TIMEOUT_MS;
    bool sound = write(self->terminal.device_end, bytes, (size_t)count) == count;

    for (int i = 0; sound && i < count; i++)
        sound = link_next_byte(self->serial, deadline_ms, &bytes[i]);
    return sound;
}

static bool send_bytes(Link *link, const void *bytes, size_t size)
{
    SimLink *self = (SimLink *)link;
    uint8_t arrived[256];

    if (self->serial && (size > sizeof arrived || !relay_to_device(self, bytes, size, arrived)))
        return false;
    pass_time_on_wire(self, size);
    simulator_receive(self->simulator, self->serial ? arrived : bytes, size);
    return is_plugged_in(self);
}

static int64_t simulated_time_ms(const Link *link)
{
    const SimLink *self = (const SimLink *)link;

    return self->simulator->ticks * TICK_MS + self->since_tick_us / 1000;
}

static int receive_bytes(Link *link, uint8_t *bytes, int room, int timeout_ms)
{
    SimLink *self = (SimLink *)link;

    for (int64_t left_us = (int64_t)timeout_ms * 1000;
         left_us > 0 && self->simulator->outbox_count == 0 && is_plugged_in(self);) {
        int64_t step_us = int64_min(left_us, TICK_US - self->since_tick_us);

        pass_time(self, step_us);
        left_us -= step_us;
    }

    int count = simulator_collect(self->simulator, bytes, room);

    pass_time_on_wire(self, (size_t)count);
    if (!is_plugged_in(self) || (self->serial && count && !relay_to_host(self, bytes, count)))
        return -1;
    return count;
}

static void destroy(Link *link)
{
    SimLink *self = (SimLink *)link;

    link_destroy(self->serial);
    pseudo_terminal_close(&self->terminal);
    free(self);
}

Link *sim_link_create(Simulator *simulator, bool uses_terminal, Error *error)
{
    SimLink *self = malloc(sizeof *self);

    if (!self) {
        error_set(error, "there is no memory for the link");
        return NULL;
    }
    *self = (SimLink){.link = {.name = "the simulator",
                               .open = open_link,
                               .send = send_bytes,
                               .receive = receive_bytes,
                               .now_ms = simulated_time_ms,
                               .destroy = destroy},
                      .simulator = simulator,
                      .terminal = {.device_end = -1, .host_end = -1}};
    if (uses_terminal && pseudo_terminal_open(&self->terminal, error))
        self->serial = serial_link_create(self->terminal.path, simulator->profile->baud, error);
    if (!uses_terminal || self->serial)
        return &self->link;
    destroy(&self->link);
    return NULL;
}
