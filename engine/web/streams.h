/*
 * Server-sent events: each stream carries the whole state of one game, at once and after every
 * change. A slow reader skips to the newest state, so nothing piles up for it.
 */
#pragma once

#include <microhttpd.h>

#include "engine/web/hall.h"

enum { HEARTBEAT_MS = 10000 };

typedef struct Streams Streams;

Streams *streams_create(Error *error);

/* The daemon, which owns each stream through its response, must have stopped. */
void streams_destroy(Streams *streams);

/* The response to queue on the connection. */
struct MHD_Response *streams_open(Streams *streams, struct MHD_Connection *connection, Room *room,
                                  Sides sides, Refusal *refusal);

/* Becomes readable when a reader has hung up. */
int streams_descriptor(const Streams *streams);

/* Ends the streams whose readers have gone, and sends the heartbeat. Call it every second or so. */
void streams_tend(Streams *streams, int64_t now_ms);

/* Lets go of every connection, as the daemon demands before it stops. */
void streams_end_all(Streams *streams);
