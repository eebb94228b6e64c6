/* For server.c: sends each HttpStream over a connection that is suspended between its parts. */
#pragma once

#include <microhttpd.h>

#include "board/base/error.h"
#include "engine/http/stream.h"

enum { HEARTBEAT_MS = 10000 };

typedef struct StreamWriters StreamWriters;

StreamWriters *stream_writers_create(Error *error);

/* The daemon, which owns each writer through its response, must have stopped. */
void stream_writers_destroy(StreamWriters *writers);

/* The response to queue on the connection. On failure the stream has been closed. */
struct MHD_Response *stream_writers_add(StreamWriters *writers, struct MHD_Connection *connection,
                                        HttpStream *stream);

/* Becomes readable when a client has hung up. */
int stream_writers_descriptor(const StreamWriters *writers);

/* Ends the streams whose clients have gone, and sends the heartbeat when it is due. */
void stream_writers_update(StreamWriters *writers, int64_t now_ms);

/*
 * Whether a connection has been resumed since the last call. No descriptor shows that, so the
 * daemon must then be run without a wait.
 */
bool stream_writers_take_resumed(StreamWriters *writers);

/* Resumes and ends every stream, as the daemon demands before it stops. */
void stream_writers_end_all(StreamWriters *writers);
