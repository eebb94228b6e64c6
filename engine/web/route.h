/* What api.c gives to the function that serves a route. */
#pragma once

#include "engine/http/json.h"
#include "engine/web/api.h"

#define PGN_CONTENT_TYPE "application/x-chess-pgn; charset=utf-8"

typedef struct RouteCall {
    Api *api;
    const HttpRequest *request;
    int64_t now_ms;
    HttpError error; /* HTTP_BAD_REQUEST, unless the function sets another status. */

    /* Below /api/games/ID. */
    LiveGame *live;
    Token token;
    ColorSet colors; /* The seats that the token holds. */
    ActionKind action;
} RouteCall;

typedef HttpResponse RouteHandler(RouteCall *call);

/* As json_parse_object(). */
static inline cJSON *route_parse_body(RouteCall *call, const char *const *keys)
{
    return json_parse_object(call->request->body, call->request->body_size, keys,
                             &call->error.cause);
}

static inline HttpResponse route_failed(const RouteCall *call)
{
    return http_error_response(&call->error);
}

static inline HttpResponse route_out_of_memory(RouteCall *call)
{
    http_out_of_memory(&call->error);
    return route_failed(call);
}

/* game_routes.c */
RouteHandler route_new_game, route_save, route_game_list, route_state, route_poll, route_events,
    route_history, route_pgn, route_action;

/* engine_routes.c */
RouteHandler route_hint, route_lines, route_review;

/* analysis_routes.c */
RouteHandler route_moves, route_import, route_export;
