/* Bytes to and from a device, and the clock that the device lives by. */
#include <stdio.h>

#pragma once

#include "board/base/error.h"

typedef struct Link Link;

/* Each kind of link starts its own struct with this one. */
struct Link {
    const char *name;
    bool (*open)(Link *link, Error *error);
    bool (*send)(Link *link, const void *bytes, size_t size);

    /* Returns as soon as there is anything: a count, 0 after the time-out, or -1 if it is gone. */
    int (*receive)(Link *link, uint8_t *bytes, int room, int timeout_ms);

    int64_t (*now_ms)(const Link *link);
    void (*destroy)(Link *link);
    bool (*is_shared)(const Link *link, Error *error); /* With another program. May be NULL. */

    bool is_open; /* Until the device is unplugged. A closed link drops all and gives nothing. */
    FILE *log;    /* Gets a line for all that is sent and received; may be NULL. */
    int64_t garbled_bytes; /* Bytes received since a driver last understood any. */

    uint8_t received[512];
    int next, count;
};

/* Opens the link if it is closed, and discards whatever has arrived. */
bool link_open(Link *link, Error *error);

void link_send(Link *link, const void *bytes, size_t size);
void link_send_text(Link *link, const char *text);

/* False once the deadline has passed with nothing waiting, or if the link is closed. */
bool link_next_byte(Link *link, int64_t deadline_ms, uint8_t *byte);

/* Start from {0}. */
typedef struct LineReader {
    char text[200];
    int length;
} LineReader;

/* The next line that is not empty, cut to fit; or NULL as above. */
const char *link_next_line(Link *link, int64_t deadline_ms, LineReader *reader);

static inline int64_t link_now_ms(const Link *link)
{
    return link->now_ms(link);
}

static inline void link_destroy(Link *link)
{
    if (link)
        link->destroy(link);
}
