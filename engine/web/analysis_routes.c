/* The analysis board's rules and PGN. The page keeps the game; these routes keep nothing. */
#include <stdio.h>

#include "board/notation/typed_move.h"
#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"
#include "engine/web/pgn_json.h"
#include "engine/web/position_json.h"
#include "engine/web/route.h"

enum { MAX_IMPORTED_GAMES = 2000 };

static HttpResponse json_or_error(const RouteCall *call, Json json, bool succeeded)
{
    if (succeeded)
        return http_json_response(HTTP_OK, json_finish(json));
    cJSON_Delete(json.node);
    return route_failed(call);
}

static bool add_played_line(Json json, Position position, const cJSON *moves, Error *error)
{
    Json line = json_add(json, "line", cJSON_CreateArray());
    Move move = NO_MOVE;

    for (const cJSON *text = moves ? moves->child : NULL; text; text = text->next) {
        if (!cJSON_IsString(text))
            return error_set(error, "'moves' must hold strings");
        if (!typed_move_parse(&move, &position, text->valuestring, error))
            return false;

        Json entry = json_add(line, NULL, cJSON_CreateObject());

        position_json_add_move(entry, &position, move);
        position_play(&position, move);
        position_json_add_board(json_add(entry, "position", cJSON_CreateObject()), &position, move);
    }
    position_json_add_board(json_add(json, "position", cJSON_CreateObject()), &position, move);
    position_json_add_legal_moves(json, &position);
    return true;
}

HttpResponse route_moves(RouteCall *call)
{
    Error *error = &call->error.cause;
    cJSON *body = route_parse_body(call, (const char *[]){"fen", "moves", NULL});
    Json json = JSON_ROOT();
    const cJSON *moves = NULL;
    Position start;
    bool played = body && position_json_read_fen(body, &start, error) &&
                  json_read_array(body, "moves", &moves, error) &&
                  add_played_line(json, start, moves, error);

    cJSON_Delete(body);
    return json_or_error(call, json, played);
}

static const char *tag_or_unknown(const PgnGame *pgn, const char *name)
{
    const char *value = pgn_tag(pgn, name);

    return value ? value : "?";
}

/* `pgn` is NULL for a game that cannot be read. */
static void add_title(Json titles, int index, const PgnGame *pgn)
{
    char title[256];

    if (pgn)
        snprintf(title, sizeof title, "%d. %s - %s, %s, %s", index + 1,
                 tag_or_unknown(pgn, "White"), tag_or_unknown(pgn, "Black"),
                 result_text(pgn->result), tag_or_unknown(pgn, "Date"));
    else
        snprintf(title, sizeof title, "%d. (cannot be read)", index + 1);
    text_make_printable(title);
    json_add_text(titles, NULL, title);
}

/* If the wanted game is one of several and cannot be shown, the titles are still given. */
static bool add_import(Json json, PgnReader *reader, int wanted, Error *error)
{
    Json titles = json_add(json, "titles", cJSON_CreateArray());
    bool added = error_set(error, "there is no %sgame in the text", wanted > 0 ? "such " : "");
    int count = 0;

    for (PgnStatus status;
         (status = pgn_reader_next(reader, count == wanted ? error : NULL)) != PGN_END; count++) {
        const PgnGame *pgn = status == PGN_GAME ? pgn_reader_game(reader) : NULL;
        const char *warning = pgn_reader_warning(reader);

        if (count == MAX_IMPORTED_GAMES)
            return error_set(error, "the text has more than %d games", MAX_IMPORTED_GAMES);
        add_title(titles, count, pgn);
        if (pgn && count == wanted) {
            added = pgn_json_add(json, pgn, error);
            json_add_text_or_null(json, "warning", warning ? warning : "");
        }
    }
    if (added || count < 2 || wanted >= count)
        return added;
    json_add_text(json, "problem", error->message);
    return true;
}

HttpResponse route_import(RouteCall *call)
{
    Error *error = &call->error.cause;
    cJSON *body = route_parse_body(call, (const char *[]){"pgn", "game", NULL});
    Json json = JSON_ROOT();
    const char *text = "";
    int wanted = 0;
    bool read = body && json_read_text(body, "pgn", &text, error) &&
                json_read_integer(body, "game", 0, MAX_IMPORTED_GAMES - 1, &wanted, error);
    PgnReader *reader =
        read ? pgn_reader_create_from_memory("PGN", text, strlen(text), error) : NULL;

    read = reader && add_import(json, reader, wanted, error);
    pgn_reader_destroy(reader);
    cJSON_Delete(body);
    return json_or_error(call, json, read);
}

HttpResponse route_export(RouteCall *call)
{
    PgnGame pgn = {0};
    TextBuffer text = {0};
    bool written =
        pgn_json_parse(&pgn, call->request->body, call->request->body_size, &call->error.cause) &&
        pgn_format(&text, &pgn, &call->error.cause);
    char *body = written ? strdup(text.text) : NULL;

    pgn_release(&pgn);
    text_buffer_release(&text);
    if (!written)
        return route_failed(call);
    return (HttpResponse){.status = HTTP_OK, .content_type = PGN_CONTENT_TYPE, .body = body};
}
