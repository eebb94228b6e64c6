/* HTTP, through libmicrohttpd. One thread serves every connection, so the hall needs no lock. */
#pragma once

#include "board/base/command.h"
#include "engine/web/hall.h"

enum { MAX_CONNECTIONS = 8192 };

typedef struct ServerSettings {
    TextList names;          /* What else a request may call this server. */
    int requests_per_second; /* From each address. */
    int connections;         /* From each address. */
} ServerSettings;

typedef struct Server Server;

/* Takes over the listening socket. The hall and its pool must outlive the server. */
Server *server_create(int socket, const ServerSettings *settings, Hall *hall, EnginePool *pool,
                      Error *error);
void server_destroy(Server *server);

/* Returns once interrupt_requested(). */
void server_run(Server *server);
