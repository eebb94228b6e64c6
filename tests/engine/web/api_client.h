/* For test_api.c: calls the routes in memory, with a clock that the test turns. */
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

static Store *store;
static EnginePool *pool;
static Hall *hall;
static int64_t now_ms;
static Text id, white, black; /* The game in hand, and its tokens. */
static cJSON *answer;         /* The last one. */

static void start(const char *file)
{
    store = store_create(scratch_path(file).text, 1000, NULL);
    pool = engine_pool_create(1, NULL);
    hall = hall_create(store, pool, NULL);
    now_ms = clock_now_ms();
    ck_assert(store && pool && hall);
}

static void stop(void)
{
    hall_destroy(hall, now_ms);
    engine_pool_destroy(pool);
    store_destroy(store);
}

static Reply send_bytes(const char *verb, const Text *token, const char *body, size_t size)
{
    Text path, authorization;

    snprintf(path.text, sizeof path.text, "/api/games%s%.20s%s", *id.text ? "/" : "", id.text,
             verb);
    snprintf(authorization.text, sizeof authorization.text, "Bearer %.40s", token->text);

    Request request = {.method = body ? "POST" : "GET",
                       .path = path.text,
                       .authorization = authorization.text,
                       .body = body,
                       .body_size = size};

    return api_answer(hall, &request, now_ms);
}

/* Single quotes in the body stand for double ones. A NULL body makes it a GET. */
static int call(const char *verb, const Text *token, const char *body)
{
    Text json = {0};

    for (int i = 0; body && body[i]; i++)
        json.text[i] = (char)(body[i] == '\'' ? '"' : body[i]);

    Reply reply = send_bytes(verb, token, body ? json.text : NULL, strlen(json.text));

    cJSON_Delete(answer);
    answer = cJSON_Parse(reply.body);
    ck_assert_ptr_nonnull(answer);
    free(reply.body);
    return (int)reply.status;
}

/* A field of the answer by a path such as "clock white_ms": a string as it is, the rest as JSON. */
static Text field(const char *path)
{
    cJSON *json = answer;
    Text text = {"missing"};

    for (Word key; (key = word_next(&path)).length > 0;) {
        Text name;

        snprintf(name.text, sizeof name.text, "%.*s", key.length, key.start);
        json = cJSON_GetObjectItem(json, name.text);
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

static int try_to_open(const char *setup)
{
    id = nobody;
    return call("", &nobody, setup);
}

static int join(Text invitation)
{
    Text body;

    snprintf(body.text, sizeof body.text, "{'invitation': '%.40s'}", invitation.text);
    return call("/join", &nobody, body.text);
}

/* In an online game the host must be White. */
static void open_game(const char *setup)
{
    ck_assert_int_eq(try_to_open(setup), HTTP_CREATED);
    id = field("id");
    white = black = field("token");
    if (strstr(setup, "online")) {
        ck_assert_int_eq(join(field("invitation")), HTTP_OK);
        black = field("token");
    }
}

static void look(void)
{
    ck_assert_int_eq(call("", &nobody, NULL), HTTP_OK);
}

static int plies(void)
{
    look();
    return cJSON_GetArraySize(cJSON_GetObjectItem(answer, "moves"));
}

static int try_move(const Text *token, Word move, int ply)
{
    Text body;

    snprintf(body.text, sizeof body.text, "{'move': '%.*s', 'ply': %d}", WORD_SHOWN(move), ply);
    return call("/move", token, body.text);
}

static void play(const char *moves)
{
    for (Word move; (move = word_next(&moves)).length > 0;) {
        int ply = plies();
        const Text *mover = strcmp(field("turn").text, "white") == 0 ? &white : &black;

        ck_assert_msg(try_move(mover, move, ply) == HTTP_OK, "%s", field("error").text);
    }
}

static void order(const char *verb, const Text *token)
{
    ck_assert_msg(call(verb, token, "{}") == HTTP_OK, "%s", field("error").text);
}

static void await_engine(void)
{
    ck_assert_int_eq(poll(&(struct pollfd){engine_pool_descriptor(pool), POLLIN, 0}, 1, -1), 1);
    hall_tend(hall, now_ms);
    look();
}
