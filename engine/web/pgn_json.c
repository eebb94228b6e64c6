#include "engine/web/pgn_json.h"

#include "board/notation/typed_move.h"
#include "engine/web/position_json.h"

#define NULL_MOVE "0000"

/* The writer makes these from the game itself. */
static bool is_derived_tag(const char *name)
{
    return pgn_names_match(name, "FEN") || pgn_names_match(name, "SetUp") ||
           pgn_names_match(name, "Variant") || pgn_names_match(name, "Result");
}

static bool check_length(int items, Error *error)
{
    return items <= MAX_ANALYSIS_ITEMS ||
           error_set(error, "a game may have at most %d moves and notes", MAX_ANALYSIS_ITEMS);
}

/* ---- Writing. */

static void add_item(Json items, const PgnGame *pgn, const PgnItem *item, const Position *after)
{
    if (item->kind == PGN_OPEN || item->kind == PGN_CLOSE) {
        json_add_text(items, NULL, item->kind == PGN_OPEN ? "(" : ")");
        return;
    }

    Json json = json_add(items, NULL, cJSON_CreateObject());

    if (item->kind == PGN_GLYPH) {
        json_add_number(json, "glyph", item->number);
    } else if (item->kind == PGN_COMMENT) {
        json_add_text(json, "comment", pgn_comment(pgn, item));
    } else {
        json_add_text(json, "move",
                      item->move == NO_MOVE ? NULL_MOVE
                                            : coordinates_format(item->move, false).text);
        json_add_text(json, "san", item->san.text);
        position_json_add_board(json_add(json, "position", cJSON_CreateObject()), after,
                                item->move);
    }
}

static void add_tags(Json tags, const PgnGame *pgn)
{
    for (int i = 0; i < pgn->tag_count; i++) {
        PgnTag tag = pgn_tag_at(pgn, i);

        if (!is_derived_tag(tag.name))
            json_add(tags, NULL, cJSON_CreateStringArray((const char *[]){tag.name, tag.value}, 2));
    }
}

bool pgn_json_add(Json json, const PgnGame *pgn, Error *error)
{
    if (pgn->variant != VARIANT_CHESS || position_needs_chess960(&pgn->start))
        return error_set(error, "the analysis board is for standard chess only");
    if (!check_length(pgn->item_count, error))
        return false;

    Json items = json_add(json, "items", cJSON_CreateArray());
    PgnGame replay = {0};

    add_tags(json_add(json, "tags", cJSON_CreateArray()), pgn);
    json_add_text(json, "result", result_text(pgn->result));
    position_json_add_board(json_add(json, "position", cJSON_CreateObject()), &pgn->start, NO_MOVE);
    pgn_clear(&replay);
    pgn_set_start(&replay, &pgn->start, pgn->variant);
    for (int i = 0; i < pgn->item_count && !replay.failure; i++) {
        pgn_add_item(&replay, pgn, &pgn->items[i]);
        add_item(items, pgn, &pgn->items[i], pgn_position(&replay));
    }
    *json.failed |= replay.failure != NULL;
    pgn_release(&replay);
    return true;
}

/* ---- Reading. */

static bool read_tags(PgnGame *pgn, const cJSON *tags, Error *error)
{
    static const char symbol[] =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_+#=:-";

    for (const cJSON *tag = tags ? tags->child : NULL; tag; tag = tag->next) {
        const char *name = cJSON_GetStringValue(cJSON_GetArrayItem(tag, 0));
        const char *value = cJSON_GetStringValue(cJSON_GetArrayItem(tag, 1));

        if (!name || !value || !*name || name[strspn(name, symbol)])
            return error_set(error, "a tag must be a name of PGN and a string");
        if (!is_derived_tag(name))
            pgn_set_tag(pgn, name, value);
    }
    return true;
}

static bool read_result(PgnGame *pgn, const cJSON *json, Error *error)
{
    const char *text = result_text(RESULT_NONE);

    if (!json_read_text(json, "result", &text, error))
        return false;
    for (pgn->result = RESULT_NONE; pgn->result <= RESULT_DRAW; pgn->result++) {
        if (strcmp(text, result_text(pgn->result)) == 0)
            return true;
    }
    return error_set(error, "'result' must be *, 1-0, 0-1 or 1/2-1/2");
}

static bool read_bracket(PgnGame *pgn, const char *text, Error *error)
{
    if (strcmp(text, "(") == 0 && pgn_current_line(pgn)->plies > 0)
        pgn_open_variation(pgn);
    else if (strcmp(text, ")") == 0 && pgn->depth > 0)
        pgn_close_variation(pgn);
    else
        return error_set(error, "'%.20s' is out of place", text);
    return true;
}

static bool read_move(PgnGame *pgn, const char *text, Error *error)
{
    bool passes = strcmp(text, NULL_MOVE) == 0 && !pgn_position(pgn)->checkers;
    Move move = NO_MOVE;

    if (!passes && !typed_move_parse(&move, pgn_position(pgn), text, error))
        return false;
    pgn_add_move(pgn, move);
    return true;
}

static bool read_item(PgnGame *pgn, const cJSON *item, Error *error)
{
    const char *move = NULL;
    const char *comment = NULL;
    int glyph = -1;

    if (cJSON_IsString(item))
        return read_bracket(pgn, item->valuestring, error);
    if (!json_read_text(item, "move", &move, error) ||
        !json_read_text(item, "comment", &comment, error) ||
        !json_read_integer(item, "glyph", 0, UINT8_MAX, &glyph, error))
        return false;
    if ((move != NULL) + (comment != NULL) + (glyph >= 0) != 1)
        return error_set(error, "an item is one move, glyph, comment or bracket");
    if (comment)
        pgn_add_comment(pgn, comment);
    if (glyph >= 0)
        pgn_add_glyph(pgn, glyph);
    return !move || read_move(pgn, move, error);
}

static bool read_items(PgnGame *pgn, const cJSON *items, Error *error)
{
    if (!check_length(cJSON_GetArraySize(items), error))
        return false;
    for (const cJSON *item = items ? items->child : NULL; item && !pgn->failure;
         item = item->next) {
        if (!read_item(pgn, item, error))
            return false;
    }
    if (pgn->failure)
        return error_set(error, "%s", pgn->failure);
    return pgn->depth == 0 || error_set(error, "a variation is not closed");
}

bool pgn_json_parse(PgnGame *pgn, const char *body, size_t size, Error *error)
{
    cJSON *json = json_parse_object(
        body, size, (const char *[]){"tags", "result", "fen", "items", NULL}, error);
    const cJSON *tags = NULL;
    const cJSON *items = NULL;
    Position start;
    bool read = json && position_json_read_fen(json, &start, error) &&
                json_read_array(json, "tags", &tags, error) &&
                json_read_array(json, "items", &items, error);

    pgn_clear(pgn);
    if (read)
        pgn_set_start(pgn, &start, VARIANT_CHESS);
    read = read && read_tags(pgn, tags, error) && read_result(pgn, json, error) &&
           read_items(pgn, items, error);
    cJSON_Delete(json);
    return read;
}
