/*
 * A response whose body comes later: server-sent events, or the answer to slow work. The server
 * asks for the next part only when the client has taken the last, so nothing piles up for a slow
 * reader. Everything here happens on the server's thread.
 */
#pragma once

#include "board/base/compiler.h"

typedef struct HttpStream HttpStream;

/* A handler puts one first in a struct of its own, and fills the two functions. */
struct HttpStream {
    /* The next string, which the server frees, or NULL to wait for http_stream_wake(). */
    char *(*next)(HttpStream *stream);

    /* Called once, when the stream has ended or the client has gone. */
    void (*close)(HttpStream *stream);

    bool finished; /* Set it to end the response once next() has no more. */

    /* The server's own. */
    bool is_events;
    struct StreamWriter *writer;
};

/* Says that next() has more, or that the stream has finished. */
void http_stream_wake(HttpStream *stream);
