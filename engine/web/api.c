#include "engine/web/api.h"

#include <stdio.h>
#include <strings.h>

#include "engine/web/view.h"

#define GAMES "/api/games"

enum { NEW_GAME_COST = 25 };

/* What follows the id in a path. */
typedef enum Part { PART_STATE, PART_EVENTS, PART_HISTORY, PART_PGN, PARTS } Part;

typedef struct Route {
    Token id;
    Part part; /* PARTS for an order, */
    Verb verb; /* and VERBS for a part. */
} Route;

static Reply reply_json(HttpStatus status, char *body)
{
    return (Reply){.status = status, .content_type = "application/json", .body = body};
}

Reply reply_refusing(const Refusal *refusal)
{
    return reply_json(refusal->status, view_error(&refusal->error));
}

Reply reply_wrong_method(const char *allow)
{
    Refusal refusal;

    REFUSE(&refusal, HTTP_WRONG_METHOD, "this route takes only %s", allow);

    Reply reply = reply_refusing(&refusal);

    reply.allow = allow;
    return reply;
}

bool api_owns(const char *path)
{
    return strncmp(path, "/api/", strlen("/api/")) == 0;
}

int api_cost(const Request *request)
{
    return strcmp(request->path, GAMES) == 0 ? NEW_GAME_COST : 1;
}

static bool parse_route(Route *route, const char *path)
{
    static const char *const parts[PARTS] = {"", "/events", "/history", "/pgn"};
    char id[ID_LENGTH + 1];

    if (strncmp(path, GAMES "/", sizeof GAMES) != 0 || strlen(path) < sizeof GAMES + ID_LENGTH)
        return false;

    const char *rest = path + sizeof GAMES + ID_LENGTH;

    snprintf(id, sizeof id, "%.*s", ID_LENGTH, path + sizeof GAMES);
    *route = (Route){.id = token_parse(id, ID_LENGTH),
                     .verb = rest[0] == '/' ? verb_from_name(rest + 1) : VERBS};
    while (route->part < PARTS && strcmp(rest, parts[route->part]) != 0)
        route->part++;
    return token_exists(&route->id) && (route->part != PARTS || route->verb != VERBS);
}

static Token bearer_of(const Request *request)
{
    const char *header = request->authorization;
    size_t length = strlen("Bearer ");

    return token_parse(header && strncasecmp(header, "Bearer ", length) == 0 ? header + length : "",
                       SECRET_LENGTH);
}

/* A token is told once, to the one who has just taken its seat. */
static Reply reply_state(HttpStatus status, const Room *room, const Token *token, bool is_new,
                         int64_t now_ms)
{
    Viewer viewer = {sitting_sides_of(room_sitting(room), token), is_new ? token : NULL};

    return reply_json(status, view_state(room_sitting(room), room_audience(room), viewer, now_ms));
}

static Reply open_game(Hall *hall, const Request *request, int64_t now_ms)
{
    Refusal refusal = {.status = HTTP_BAD_REQUEST};
    Setup setup;

    if (!setup_parse(&setup, request->body, request->body_size, &refusal.error))
        return reply_refusing(&refusal);

    Room *room = hall_open(hall, &setup, now_ms, &refusal);

    if (!room)
        return reply_refusing(&refusal);
    return reply_state(HTTP_CREATED, room, &room_sitting(room)->seats[setup.color].token, true,
                       now_ms);
}

static Reply obey(Hall *hall, Room *room, Verb verb, const Request *request, int64_t now_ms)
{
    Refusal refusal = {.status = HTTP_BAD_REQUEST};
    Token token = bearer_of(request);
    Order order;

    if (!order_parse(&order, verb, request->body, request->body_size, &refusal.error) ||
        !hall_obey(hall, room, &order, &token, now_ms, &refusal))
        return reply_refusing(&refusal);
    return reply_state(HTTP_OK, room, &token, verb == VERB_JOIN, now_ms);
}

static Reply show(Room *room, Part part, const Request *request, int64_t now_ms)
{
    const Sitting *sitting = room_sitting(room);
    Token token = bearer_of(request);
    Reply reply = {.status = HTTP_OK};

    switch (part) {
    case PART_EVENTS:
        reply.content_type = "text/event-stream";
        reply.stream_of = room;
        reply.sides = sitting_sides_of(sitting, &token);
        return reply;
    case PART_PGN:
        reply.content_type = "application/x-chess-pgn; charset=utf-8";
        reply.body = view_pgn(sitting);
        snprintf(reply.file_name, sizeof reply.file_name, "torres-%s.pgn", sitting->id.text);
        return reply;
    case PART_HISTORY:
        return reply_json(HTTP_OK, view_history(sitting));
    default:
        return reply_state(HTTP_OK, room, &token, false, now_ms);
    }
}

Reply api_answer(Hall *hall, const Request *request, int64_t now_ms)
{
    bool posts = strcmp(request->method, "POST") == 0;
    Refusal refusal;
    Route route;

    if (strcmp(request->path, GAMES) == 0)
        return posts ? open_game(hall, request, now_ms) : reply_wrong_method("POST");
    if (!parse_route(&route, request->path)) {
        REFUSE(&refusal, HTTP_NOT_FOUND, "there is no such game or route");
        return reply_refusing(&refusal);
    }

    bool orders = route.verb != VERBS;

    if (orders ? !posts : !request_only_reads(request))
        return reply_wrong_method(orders ? "POST" : "GET, HEAD");

    Room *room = hall_find(hall, &route.id, now_ms, &refusal);

    if (!room)
        return reply_refusing(&refusal);
    return orders ? obey(hall, room, route.verb, request, now_ms)
                  : show(room, route.part, request, now_ms);
}
