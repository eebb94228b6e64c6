#include "engine/web/api.h"

#include <stdio.h>

#include "engine/web/route.h"
#include "eval/network_file.h"

#define GAMES "/api/games"

enum { SMALL_BODY = DEFAULT_MAX_BODY_BYTES, PGN_BODY = 1000000 };

typedef struct Route {
    const char *path;
    RouteHandler *get, *post;
    RequestLimits limits;
    ActionKind action; /* For route_action(). */
} Route;

#define ACTION(path, kind)                              \
    {                                                   \
        path, NULL, route_action, {1, SMALL_BODY}, kind \
    }

// clang-format off
static const Route site_routes[] = {
    {GAMES,                  NULL, route_new_game,  {25, SMALL_BODY}, 0},
    {"/api/game-list",       NULL, route_game_list, {5, SMALL_BODY}, 0},
    {"/api/analysis/moves",  NULL, route_moves,     {1, SMALL_BODY}, 0},
    {"/api/analysis/lines",  NULL, route_lines,     {1, SMALL_BODY}, 0},
    {"/api/analysis/import", NULL, route_import,    {25, PGN_BODY}, 0},
    {"/api/analysis/export", NULL, route_export,    {25, PGN_BODY}, 0},
    {"/api/analysis/save",   NULL, route_save,      {25, PGN_BODY}, 0},
    {0}};

/* What follows /api/games/ID. */
static const Route game_routes[] = {
    {"",         route_state,   NULL,         {1, SMALL_BODY}, 0},
    {"/poll",    route_poll,    NULL,         {1, SMALL_BODY}, 0},
    {"/events",  route_events,  NULL,         {1, SMALL_BODY}, 0},
    {"/history", route_history, NULL,         {1, SMALL_BODY}, 0},
    {"/pgn",     route_pgn,     NULL,         {1, SMALL_BODY}, 0},
    {"/hint",    NULL,          route_hint,   {5, SMALL_BODY}, 0},
    {"/review",  route_review,  route_review, {1, SMALL_BODY}, 0},
    ACTION("/join", GAME_JOIN),
    ACTION("/move", GAME_MOVE),
    ACTION("/take-back", GAME_TAKE_BACK),
    ACTION("/abort", GAME_ABORT),
    ACTION("/resign", GAME_RESIGN),
    ACTION("/claim-win", GAME_CLAIM_WIN),
    ACTION("/offer-draw", GAME_OFFER_DRAW),
    ACTION("/decline-draw", GAME_DECLINE_DRAW),
    ACTION("/claim-draw", GAME_CLAIM_DRAW),
    ACTION("/offer-rematch", GAME_OFFER_REMATCH),
    ACTION("/decline-rematch", GAME_DECLINE_REMATCH),
    {0}};
// clang-format on

static const Route *find_in(const Route *route, const char *path)
{
    while (route->path && strcmp(route->path, path) != 0)
        route++;
    return route->path ? route : NULL;
}

/* Sets `id` if the route is a game's. */
static const Route *find_route(const char *path, Token *id)
{
    char text[ID_LENGTH + 1];

    *id = (Token){0};
    if (strncmp(path, GAMES "/", sizeof GAMES) != 0)
        return find_in(site_routes, path);
    snprintf(text, sizeof text, "%.*s", ID_LENGTH, path + sizeof GAMES);
    *id = token_parse(text, ID_LENGTH);
    return token_exists(id) ? find_in(game_routes, path + sizeof GAMES + ID_LENGTH) : NULL;
}

RequestLimits api_limits(const HttpRequest *request)
{
    Token id;
    const Route *route = find_route(request->path, &id);

    return route ? route->limits : (RequestLimits){1, SMALL_BODY};
}

HttpResponse api_handle(Api *api, const HttpRequest *request, int64_t now_ms)
{
    RouteCall call = {api, request, now_ms, .error.status = HTTP_BAD_REQUEST};
    Token id;
    const Route *route = find_route(request->path, &id);

    if (!route) {
        HTTP_FAIL(&call.error, HTTP_NOT_FOUND, "there is no such game or route");
        return route_failed(&call);
    }

    RouteHandler *handler = http_is_read_only(request)             ? route->get
                            : strcmp(request->method, "POST") == 0 ? route->post
                                                                   : NULL;

    if (!handler)
        return http_method_not_allowed(!route->get    ? "POST"
                                       : !route->post ? "GET, HEAD"
                                                      : "GET, HEAD, POST");
    if (token_exists(&id)) {
        call.live = registry_find(api->registry, &id, now_ms, &call.error);
        if (!call.live)
            return route_failed(&call);
        call.token = http_bearer_token(request);
        call.colors = web_game_colors_of(live_game_state(call.live), &call.token);
        call.action = route->action;
    }
    return handler(&call);
}

int64_t api_update(Api *api, int64_t now_ms)
{
    job_queue_collect(api->queue, now_ms);
    return registry_update(api->registry, now_ms);
}

bool api_init(Api *api, const char *database, int max_games, int threads, Error *error)
{
    *api = (Api){.store = store_create(database, max_games, error)};
    api->queue = api->store ? job_queue_create(threads, error) : NULL;
    api->registry = api->queue ? registry_create(api->store, api->queue, error) : NULL;
    api->reviews = api->registry ? reviews_create(api->store, api->queue, error) : NULL;
    if (api->reviews && pawn_scale_measure(&api->pawn_scale, network_embedded(), error))
        return true;
    api_release(api, 0);
    return false;
}

void api_release(Api *api, int64_t now_ms)
{
    registry_destroy(api->registry, now_ms);
    job_queue_destroy(api->queue);
    reviews_destroy(api->reviews);
    store_destroy(api->store);
    *api = (Api){0};
}
