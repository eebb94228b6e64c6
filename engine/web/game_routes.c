/* The routes that start, show and change games. */
#include <stdio.h>

#include "board/base/clock.h"
#include "engine/web/game_json.h"
#include "engine/web/pgn_json.h"
#include "engine/web/route.h"

/* A token is sent once, to the one who has just taken its seat. */
static HttpResponse state_response(const RouteCall *call, HttpStatus status, bool token_is_new)
{
    const WebGame *state = live_game_state(call->live);
    Viewer viewer = {web_game_colors_of(state, &call->token), token_is_new ? &call->token : NULL};

    return http_json_response(
        status,
        game_json_state(state, live_game_presence(call->live, call->now_ms), viewer, call->now_ms));
}

static HttpResponse add_game(RouteCall *call, WebGame *state, Color color)
{
    call->token = state->seats[color].token;
    call->live = registry_add(call->api->registry, state, call->now_ms, &call->error);
    return call->live ? state_response(call, HTTP_CREATED, true) : route_failed(call);
}

HttpResponse route_new_game(RouteCall *call)
{
    GameSettings settings;
    WebGame state;

    if (!game_settings_parse(&settings, call->request->body, call->request->body_size,
                             &call->error.cause) ||
        !web_game_init(&state, &settings, &call->error))
        return route_failed(call);
    return add_game(call, &state, settings.color);
}

HttpResponse route_save(RouteCall *call)
{
    PgnGame pgn = {0};
    WebGame state;
    bool read =
        pgn_json_parse(&pgn, call->request->body, call->request->body_size, &call->error.cause) &&
        web_game_init_imported(&state, &pgn, &call->error);

    pgn_release(&pgn);
    return read ? add_game(call, &state, WHITE) : route_failed(call);
}

HttpResponse route_action(RouteCall *call)
{
    GameAction action;

    if (!game_action_parse(&action, call->action, call->request->body, call->request->body_size,
                           &call->error.cause) ||
        !live_game_apply(call->live, &action, &call->token, call->now_ms, &call->error))
        return route_failed(call);
    return state_response(call, HTTP_OK, action.kind == GAME_JOIN);
}

HttpResponse route_state(RouteCall *call)
{
    return state_response(call, HTTP_OK, false);
}

HttpResponse route_poll(RouteCall *call)
{
    live_game_note_poll(call->live, call->colors, call->now_ms);
    return route_state(call);
}

HttpResponse route_history(RouteCall *call)
{
    return http_json_response(HTTP_OK, game_json_history(live_game_state(call->live)));
}

HttpResponse route_pgn(RouteCall *call)
{
    const WebGame *state = live_game_state(call->live);
    HttpResponse response = {
        .status = HTTP_OK, .content_type = PGN_CONTENT_TYPE, .body = web_game_pgn(state)};

    snprintf(response.file_name, sizeof response.file_name, "torres-%s.pgn", state->id.text);
    return response;
}

/* A game that is gone or damaged is left out. */
static void add_listed_game(const RouteCall *call, Json games, const cJSON *seat)
{
    Token id = token_parse(seat->string, ID_LENGTH);
    Token token = token_parse(cJSON_GetStringValue(seat), SECRET_LENGTH);
    HttpError error;
    WebGame state;

    if (!registry_peek(call->api->registry, &id, &state, &error))
        return;
    game_json_add_summary(json_add(games, NULL, cJSON_CreateObject()), &state,
                          web_game_colors_of(&state, &token), call->now_ms);
    web_game_release(&state);
}

HttpResponse route_game_list(RouteCall *call)
{
    cJSON *body = route_parse_body(call, (const char *[]){"seats", NULL});
    const cJSON *seats = cJSON_GetObjectItemCaseSensitive(body, "seats");

    if (!cJSON_IsObject(seats)) {
        if (body)
            error_set(&call->error.cause, "'seats' must be an object of ids and their tokens");
        cJSON_Delete(body);
        return route_failed(call);
    }

    Json json = JSON_ROOT();
    Json games = json_add(json, "games", cJSON_CreateArray());

    for (const cJSON *seat = seats->child; seat; seat = seat->next)
        add_listed_game(call, games, seat);
    cJSON_Delete(body);
    return http_json_response(HTTP_OK, json_finish(json));
}

/* ---- Events. Each is the whole state, so a slow reader skips to the newest. */

typedef struct StateStream {
    HttpStream stream;
    Subscriber subscriber;
    bool changed;
} StateStream;

static void on_change(void *context)
{
    StateStream *self = context;

    self->changed = true;
    http_stream_wake(&self->stream);
}

static char *next_state(HttpStream *stream)
{
    StateStream *self = (StateStream *)stream;
    const LiveGame *live = self->subscriber.live;
    int64_t now_ms = clock_now_ms();

    if (!self->changed)
        return NULL;

    char *event = game_json_state(live_game_state(live), live_game_presence(live, now_ms),
                                  (Viewer){.colors = self->subscriber.colors}, now_ms);

    self->changed = false;
    stream->finished = !event;
    return event;
}

static void close_states(HttpStream *stream)
{
    live_game_unsubscribe(&((StateStream *)stream)->subscriber);
    free(stream);
}

HttpResponse route_events(RouteCall *call)
{
    StateStream *self = malloc(sizeof *self);

    if (!self)
        return route_out_of_memory(call);
    *self = (StateStream){
        .stream = {.next = next_state, .close = close_states},
        .subscriber = {.colors = call->colors, .on_change = on_change, .context = self}};
    if (live_game_subscribe(call->live, &self->subscriber, &call->error))
        return http_event_response(&self->stream);
    free(self);
    return route_failed(call);
}
