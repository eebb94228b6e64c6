/* Calls the routes in memory, with a clock that the test turns. */
#pragma once

#include "tests/support/support.h"

#include <cJSON.h>
#include <poll.h>
#include <stdlib.h>

#include "board/base/bsd.h"
#include "board/base/clock.h"
#include "board/base/text.h"
#include "engine/web/api.h"

typedef struct Text {
    char text[512];
} Text;

static Api api;
static int64_t now_ms;
static Text id, white, black; /* The game in hand, and its tokens. */
static cJSON *answer;         /* The last one. */

static inline void start(const char *file)
{
    ck_assert(api_init(&api, scratch_path(file).text, 1000, 1, NULL));
    now_ms = clock_now_ms();
}

static inline void stop(void)
{
    api_release(&api, now_ms);
}

static inline void await_job(void)
{
    struct pollfd finished = {job_queue_descriptor(api.queue), POLLIN, 0};

    ck_assert_int_eq(poll(&finished, 1, -1), 1);
    api_update(&api, now_ms);
}

/* The first part of a response that comes later. */
static inline char *await_body(HttpStream *stream)
{
    char *body;

    while (!(body = stream->next(stream)))
        await_job();
    stream->close(stream);
    return body;
}

/* A route that starts with /api/ is whole, and any other belongs to the game in hand. */
static inline HttpResponse send_bytes(const char *route, const Text *token, const char *body,
                                      size_t size)
{
    Text path, authorization;

    snprintf(path.text, sizeof path.text, "/api/games%s%.20s%s", *id.text ? "/" : "", id.text,
             route);
    if (strncmp(route, "/api/", 5) == 0)
        strlcpy(path.text, route, sizeof path.text);
    snprintf(authorization.text, sizeof authorization.text, "Bearer %.40s", token->text);

    HttpRequest request = {.method = body ? "POST" : "GET",
                           .path = path.text,
                           .authorization = authorization.text,
                           .body = body,
                           .body_size = size};

    return api_handle(&api, &request, now_ms);
}

/* Single quotes in the body stand for double ones. A NULL body makes it a GET. */
static inline int call(const char *route, const Text *token, const char *body)
{
    Text json = {0};

    for (int i = 0; body && body[i]; i++)
        json.text[i] = (char)(body[i] == '\'' ? '"' : body[i]);

    HttpResponse response = send_bytes(route, token, body ? json.text : NULL, strlen(json.text));

    if (response.stream)
        response.body = await_body(response.stream);
    cJSON_Delete(answer);
    answer = cJSON_Parse(response.body);
    ck_assert_ptr_nonnull(answer);
    free(response.body);
    return (int)response.status;
}

/* A field of the answer by a path such as "clock white_ms": a string as it is, the rest as JSON. */
static inline Text field(const char *path)
{
    cJSON *json = answer;
    Text text = {"missing"};

    for (Word key; (key = word_next(&path)).length > 0;) {
        Text name;

        snprintf(name.text, sizeof name.text, "%.*s", key.length, key.start);
        json = cJSON_IsArray(json) ? cJSON_GetArrayItem(json, name.text[0] - '0')
                                   : cJSON_GetObjectItem(json, name.text);
    }
    if (cJSON_IsString(json))
        strlcpy(text.text, json->valuestring, sizeof text.text);
    else if (json)
        ck_assert(cJSON_PrintPreallocated(json, text.text, sizeof text.text, false));
    return text;
}

#define assert_field(path, expected)              \
    do {                                          \
        Text found = field(path);                 \
        ck_assert_str_eq(found.text, (expected)); \
    } while (0)

#define assert_refused(call, status, cause) \
    do {                                    \
        ck_assert_int_eq(call, status);     \
        Text found = field("error");        \
        assert_contains(found.text, cause); \
    } while (0)

static const Text nobody;

static inline int try_to_open(const char *settings)
{
    id = nobody;
    return call("", &nobody, settings);
}

static inline int join(Text invitation)
{
    Text body;

    snprintf(body.text, sizeof body.text, "{'invitation': '%.40s'}", invitation.text);
    return call("/join", &nobody, body.text);
}

/* In an online game the host must be White. */
static inline void open_game(const char *settings)
{
    ck_assert_int_eq(try_to_open(settings), HTTP_CREATED);
    id = field("id");
    white = black = field("token");
    if (strstr(settings, "online")) {
        ck_assert_int_eq(join(field("invitation")), HTTP_OK);
        black = field("token");
    }
}

static inline void look(void)
{
    ck_assert_int_eq(call("", &nobody, NULL), HTTP_OK);
}

static inline int plies(void)
{
    look();
    return cJSON_GetArraySize(cJSON_GetObjectItem(answer, "moves"));
}

static inline int try_move(const Text *token, Word move, int ply)
{
    Text body;

    snprintf(body.text, sizeof body.text, "{'move': '%.*s', 'ply': %d}", WORD_SHOWN(move), ply);
    return call("/move", token, body.text);
}

static inline void play(const char *moves)
{
    for (Word move; (move = word_next(&moves)).length > 0;) {
        int ply = plies();
        const Text *mover = strcmp(field("turn").text, "white") == 0 ? &white : &black;

        ck_assert_msg(try_move(mover, move, ply) == HTTP_OK, "%s", field("error").text);
    }
}

static inline void act(const char *route, const Text *token)
{
    ck_assert_msg(call(route, token, "{}") == HTTP_OK, "%s", field("error").text);
}

static inline void await_engine(void)
{
    await_job();
    look();
}
