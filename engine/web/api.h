/* The routes under /api/, from a request in memory to a response. docs/web-api.md lists them. */
#pragma once

#include "engine/analysis/pawn_scale.h"
#include "engine/http/server.h"
#include "engine/web/registry.h"
#include "engine/web/reviews.h"

/* What the routes work on. */
typedef struct Api {
    Store *store;
    JobQueue *queue;
    GameRegistry *registry;
    Reviews *reviews;
    PawnScale pawn_scale;
} Api;

/* After a failure there is nothing to release. */
bool api_init(Api *api, const char *database, int max_games, int threads, Error *error);

/* Every stream must have been closed. */
void api_release(Api *api, int64_t now_ms);

RequestLimits api_limits(const HttpRequest *request);
HttpResponse api_handle(Api *api, const HttpRequest *request, int64_t now_ms);

/* Takes in the engine's finished work, and minds the clocks. Returns when it is next needed. */
int64_t api_update(Api *api, int64_t now_ms);
