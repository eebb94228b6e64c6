/* How a WebGame is written as a row of SQL, and read back. */
#pragma once

#include <sqlite3.h>

#include "engine/web/web_game.h"

/* The loading statement takes the id as its one parameter. */
extern const char game_row_schema_sql[], game_row_save_sql[], game_row_load_sql[];

/* Fills the parameters of `game_row_save_sql`. Fails only for lack of memory. */
bool game_row_bind(sqlite3_stmt *row, const WebGame *web_game, int64_t now_ms);

/* Reads the result of `game_row_load_sql`, trusting none of it. The caller releases the game. */
bool game_row_read(sqlite3_stmt *row, WebGame *out, Error *error);
