#include "engine/web/position_json.h"

#include "board/movegen.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "board/notation/san.h"

const char *color_key(Color color)
{
    return color == WHITE ? "white" : "black";
}

bool position_json_read_fen(const cJSON *json, Position *out, Error *error)
{
    const char *text = "";

    position_start(out);
    if (!json_read_text(json, "fen", &text, error))
        return false;
    if (*text && !fen_parse(out, text, VARIANT_CHESS, error))
        return error_prefix(error, "the position cannot be read");
    return !position_needs_chess960(out) ||
           error_set(error, "the position has the castling of Chess960");
}

void position_json_add_board(Json json, const Position *position, Move last)
{
    json_add_text(json, "fen", fen_format(position).text);
    json_add_text_or_null(json, "last",
                          last != NO_MOVE ? coordinates_format(last, false).text : "");
    json_add_text_or_null(
        json, "check",
        position->checkers ? square_name(king_square(position, position->side)).text : "");
}

void position_json_add_legal_moves(Json json, const Position *position)
{
    Json legal = json_add(json, "legal", cJSON_CreateArray());
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++)
        json_add_text(legal, NULL, coordinates_format(list.moves[i], false).text);
}

void position_json_add_move(Json json, const Position *position, Move move)
{
    json_add_text(json, "move", coordinates_format(move, false).text);
    json_add_text(json, "san", san_format(position, move).text);
}

void position_json_add_line(Json json, const char *key, const Position *position, const Move *moves,
                            int length)
{
    Json line = json_add(json, key, cJSON_CreateArray());
    Position current = *position;

    for (int i = 0; i < length; i++) {
        position_json_add_move(json_add(line, NULL, cJSON_CreateObject()), &current, moves[i]);
        position_play(&current, moves[i]);
    }
}
