/*
 * An HTTP server on libmicrohttpd, for a program's pages and their API. It has no thread of its
 * own: handlers run inside http_server_poll(), and so need no lock against their caller.
 */
#pragma once

#include "board/base/command.h"
#include "engine/http/assets.h"
#include "engine/http/listener.h"
#include "engine/http/request.h"
#include "engine/http/response.h"

enum { MAX_CONNECTIONS = 8192, DEFAULT_MAX_BODY_BYTES = 2048 };

typedef struct RequestLimits {
    int cost; /* How many requests it counts as, for the rate limit. */
    int max_body_bytes;
} RequestLimits;

/* What is served. Paths below /api/ go to the handler, and the rest to the assets. */
typedef struct HttpSite {
    const Asset *assets;
    HttpResponse (*handle)(void *context, const HttpRequest *request);

    /* Asked before the body arrives. NULL gives a cost of 1 and DEFAULT_MAX_BODY_BYTES. */
    RequestLimits (*limits)(const HttpRequest *request);
    void *context;
} HttpSite;

typedef struct HttpSettings {
    TextList names;          /* What else a request may call this server: see guard.h. */
    int requests_per_second; /* From each address. */
    int connections;         /* From each address. */
} HttpSettings;

typedef struct HttpServer HttpServer;

/*
 * Takes over the listener's socket. Beyond loopback, the server also answers to the machine's own
 * name. The program should ignore SIGPIPE.
 */
HttpServer *http_server_create(const Listener *listener, const HttpSettings *settings,
                               HttpSite site, Error *error);

/* Closes every open stream. */
void http_server_destroy(HttpServer *server);

/*
 * Waits for a client, a signal or `wake_descriptor` (-1 for none) to be readable, and then serves
 * what is ready. It waits no longer than `wait_ms`, nor than a second.
 */
void http_server_poll(HttpServer *server, int wake_descriptor, int64_t wait_ms);
