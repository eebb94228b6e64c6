/* Positions and moves in the API's JSON. docs/web-api.md gives the fields. */
#pragma once

#include "board/position.h"
#include "engine/http/json.h"

/* "white" or "black". */
const char *color_key(Color color);

/* The field "fen" as a position of standard chess. Without it, the start position. */
bool position_json_read_fen(const cJSON *json, Position *out, Error *error);

/* "fen", "last" and "check". `last` may be NO_MOVE. */
void position_json_add_board(Json json, const Position *position, Move last);

/* "legal". */
void position_json_add_legal_moves(Json json, const Position *position);

/* "move" and "san". */
void position_json_add_move(Json json, const Position *position, Move move);

/* An array with the "move" and "san" of each move. */
void position_json_add_line(Json json, const char *key, const Position *position, const Move *moves,
                            int length);
