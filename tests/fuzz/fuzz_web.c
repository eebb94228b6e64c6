/*
 * Web requests, with no socket. A line is a header that holds from then on, or "METHOD PATH BODY".
 * In both, $i, $w, $b and $g stand for the newest game's id, its two tokens and its invitation.
 */
#include <cJSON.h>
#include <stdlib.h>

#include "board/base/text.h"
#include "board/base/text_buffer.h"
#include "engine/web/api.h"
#include "engine/web/assets.h"
#include "engine/web/guard.h"
#include "engine/web/view.h"
#include "tests/fuzz/harness.h"

enum { STEP_MS = 700 };
enum { HOST, ORIGIN, FETCH_SITE, CONTENT_TYPE, AUTHORIZATION, HEADERS };

typedef struct Visit {
    Hall *hall;
    int64_t now_ms;
    char *headers[HEADERS];
    Token id;
} Visit;

static const Sitting *newest_game(Visit *visit)
{
    Refusal refusal;
    Room *room = hall_find(visit->hall, &visit->id, visit->now_ms, &refusal);

    EXPECT(room);
    return room_sitting(room);
}

static TextBuffer with_tokens(Visit *visit, const char *line)
{
    static const char letters[] = "iwbg";
    TextBuffer out = {0};

    text_buffer_add(&out, "");
    for (; *line; line++) {
        const char *letter = line[0] == '$' && line[1] ? strchr(letters, line[1]) : NULL;

        if (letter && token_exists(&visit->id)) {
            const Sitting *game = newest_game(visit);
            const Token *tokens[] = {&game->id, &game->seats[WHITE].token,
                                     &game->seats[BLACK].token, &game->invitation};

            text_buffer_add(&out, tokens[letter - letters]->text);
            line++;
        } else {
            text_buffer_add_char(&out, *line);
        }
    }
    return out;
}

static bool take_header(Visit *visit, const char *line)
{
    static const char *const names[HEADERS] = {
        "Host:", "Origin:", "Sec-Fetch-Site:", "Content-Type:", "Authorization:"};
    Word name = word_next(&line);

    for (int i = 0; i < HEADERS; i++) {
        if (word_is(name, names[i])) {
            free(visit->headers[i]);
            visit->headers[i] = strdup(text_skip_spaces(line));
            return true;
        }
    }
    return false;
}

static void check_reply(Visit *visit, Reply reply)
{
    if (reply.stream_of)
        return;
    EXPECT(reply.body && reply.status < HTTP_UNAVAILABLE);
    expect_utf8(reply.body);
    if (strcmp(reply.content_type, "application/json") == 0) {
        cJSON *json = cJSON_Parse(reply.body);

        EXPECT(cJSON_IsObject(json));
        EXPECT(cJSON_HasObjectItem(json, "error") == (reply.status >= HTTP_BAD_REQUEST));
        if (reply.status == HTTP_CREATED)
            visit->id =
                token_parse(cJSON_GetStringValue(cJSON_GetObjectItem(json, "id")), ID_LENGTH);
        cJSON_Delete(json);
    }
    free(reply.body);
}

static char *take_word(const char **cursor)
{
    Word word = word_next(cursor);

    return fuzz_text(word.start, (size_t)word.length);
}

static void send_request(Visit *visit, const char *line)
{
    static const TextList names = {{"chess.example"}, 1};
    char *method = take_word(&line);
    char *path = take_word(&line);
    Request request = {.method = method,
                       .path = path,
                       .host = visit->headers[HOST],
                       .origin = visit->headers[ORIGIN],
                       .fetch_site = visit->headers[FETCH_SITE],
                       .content_type = visit->headers[CONTENT_TYPE],
                       .authorization = visit->headers[AUTHORIZATION],
                       .body = line,
                       .body_size = strlen(line)};
    Refusal refusal;

    visit->now_ms += STEP_MS;
    if (!guard_admits(&request, &names, &refusal))
        check_reply(visit, reply_refusing(&refusal));
    else if (api_owns(path))
        check_reply(visit, api_answer(visit->hall, &request, visit->now_ms));
    else
        EXPECT(asset_at(path).size > 0);
    free(method);
    free(path);
}

static void expect_saved(Store *store, const Sitting *sitting)
{
    Refusal refusal;
    Sitting saved;

    EXPECT(store_load(store, &sitting->id, &saved, &refusal));

    char *texts[] = {view_pgn(sitting), view_pgn(&saved)};

    EXPECT(saved.version == sitting->version && strcmp(texts[0], texts[1]) == 0);
    free(texts[0]);
    free(texts[1]);
    sitting_release(&saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Store *store;

    if (!store)
        store = store_create(fuzz_scratch_path(0), INT32_MAX, NULL);

    EnginePool *pool = engine_pool_create(0, NULL); /* With no thread, the engine never moves. */
    Visit visit = {.hall = hall_create(store, pool, NULL)};
    char *text = fuzz_text(bytes, size);
    const char *cursor = text;

    EXPECT(store && pool && visit.hall);
    for (char *line; (line = fuzz_next_line(&cursor)); free(line)) {
        TextBuffer whole = with_tokens(&visit, line);

        if (!take_header(&visit, whole.text))
            send_request(&visit, whole.text);
        text_buffer_release(&whole);
    }
    if (token_exists(&visit.id))
        expect_saved(store, newest_game(&visit));
    hall_destroy(visit.hall, visit.now_ms);
    engine_pool_destroy(pool);
    for (int i = 0; i < HEADERS; i++)
        free(visit.headers[i]);
    free(text);
    return 0;
}
