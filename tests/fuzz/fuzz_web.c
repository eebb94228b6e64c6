/*
 * Web requests, with no socket. A line is a header that holds from then on, or "METHOD PATH BODY".
 * In both, $i, $w, $b and $g stand for the newest game's id, its two tokens and its invitation.
 */
#include <cJSON.h>
#include <stdlib.h>

#include "board/base/text.h"
#include "board/base/text_buffer.h"
#include "engine/http/guard.h"
#include "engine/web/api.h"
#include "engine/web/game_json.h"
#include "engine/web/pages.h"
#include "tests/fuzz/harness.h"

enum { STEP_MS = 700 };
enum { HOST, ORIGIN, FETCH_SITE, CONTENT_TYPE, AUTHORIZATION, HEADERS };

typedef struct Client {
    Api api;
    int64_t now_ms;
    char *headers[HEADERS];
    Token id;
} Client;

static const WebGame *newest_game(Client *client)
{
    HttpError error;
    LiveGame *live = registry_find(client->api.registry, &client->id, client->now_ms, &error);

    EXPECT(live);
    return live_game_state(live);
}

static TextBuffer with_tokens(Client *client, const char *line)
{
    static const char letters[] = "iwbg";
    TextBuffer out = {0};

    text_buffer_add(&out, "");
    for (; *line; line++) {
        const char *letter = line[0] == '$' && line[1] ? strchr(letters, line[1]) : NULL;

        if (letter && token_exists(&client->id)) {
            const WebGame *game = newest_game(client);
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

static bool take_header(Client *client, const char *line)
{
    static const char *const names[HEADERS] = {
        "Host:", "Origin:", "Sec-Fetch-Site:", "Content-Type:", "Authorization:"};
    Word name = word_next(&line);

    for (int i = 0; i < HEADERS; i++) {
        if (word_is(name, names[i])) {
            free(client->headers[i]);
            client->headers[i] = strdup(text_skip_spaces(line));
            return true;
        }
    }
    return false;
}

static void check_reply(Client *client, HttpResponse response)
{
    if (response.stream) {
        free(response.stream->next(response.stream));
        response.stream->close(response.stream);
        return;
    }
    EXPECT(response.body && (response.status < HTTP_UNAVAILABLE || strstr(response.body, "busy")));
    expect_utf8(response.body);
    if (strcmp(response.content_type, "application/json") == 0) {
        cJSON *json = cJSON_Parse(response.body);

        EXPECT(cJSON_IsObject(json));
        EXPECT(cJSON_HasObjectItem(json, "error") == (response.status >= HTTP_BAD_REQUEST));
        if (response.status == HTTP_CREATED)
            client->id =
                token_parse(cJSON_GetStringValue(cJSON_GetObjectItem(json, "id")), ID_LENGTH);
        cJSON_Delete(json);
    }
    free(response.body);
}

static char *take_word(const char **cursor)
{
    Word word = word_next(cursor);

    return fuzz_text(word.start, (size_t)word.length);
}

static void send_request(Client *client, const char *line)
{
    static const TextList names = {{"chess.example"}, 1};
    char *method = take_word(&line);
    char *path = take_word(&line);
    HttpRequest request = {.method = method,
                           .path = path,
                           .host = client->headers[HOST],
                           .origin = client->headers[ORIGIN],
                           .fetch_site = client->headers[FETCH_SITE],
                           .content_type = client->headers[CONTENT_TYPE],
                           .authorization = client->headers[AUTHORIZATION],
                           .body = line,
                           .body_size = strlen(line)};
    HttpError error;

    client->now_ms += STEP_MS;
    if (!guard_allows(&request, &names, &error))
        check_reply(client, http_error_response(&error));
    else if (strncmp(path, "/api/", strlen("/api/")) == 0)
        check_reply(client, api_handle(&client->api, &request, client->now_ms));
    else
        EXPECT(asset_size(asset_find(web_pages, path)) > 0);
    free(method);
    free(path);
}

static void expect_saved(Store *store, const WebGame *web_game)
{
    HttpError error;
    WebGame saved;

    EXPECT(store_load(store, &web_game->id, &saved, &error));

    char *texts[] = {web_game_pgn(web_game), web_game_pgn(&saved)};

    EXPECT(saved.version == web_game->version && strcmp(texts[0], texts[1]) == 0);
    free(texts[0]);
    free(texts[1]);
    web_game_release(&saved);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    static Store *store;

    if (!store)
        store = store_create(fuzz_scratch_path(0), INT32_MAX, NULL);

    JobQueue *queue = job_queue_create(0, NULL); /* With no thread, the engine never moves. */
    Client client = {.api = {.store = store,
                             .queue = queue,
                             .registry = registry_create(store, queue, NULL),
                             .reviews = reviews_create(store, queue, NULL)}};
    char *text = fuzz_text(bytes, size);
    const char *cursor = text;

    EXPECT(store && queue && client.api.registry);
    for (char *line; (line = fuzz_next_line(&cursor)); free(line)) {
        TextBuffer whole = with_tokens(&client, line);

        if (!take_header(&client, whole.text))
            send_request(&client, whole.text);
        text_buffer_release(&whole);
    }
    if (token_exists(&client.id))
        expect_saved(store, newest_game(&client));
    registry_destroy(client.api.registry, client.now_ms);
    job_queue_destroy(queue);
    reviews_destroy(client.api.reviews);
    for (int i = 0; i < HEADERS; i++)
        free(client.headers[i]);
    free(text);
    return 0;
}
