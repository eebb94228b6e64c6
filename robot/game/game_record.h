/* The PGN file that a game is saved to after every move, and resumed from. */
#pragma once

#include "board/base/file.h"
#include "board/pgn/pgn.h"

/* Start from {0}. */
typedef struct GameRecord {
    char path[PATH_SIZE];
    PgnGame pgn;  /* Its tags are written with every save. */
    bool resumed; /* The file held an unfinished game, which `pgn` now is. */
} GameRecord;

/*
 * Refuses a file that saving would take anything from. A simulated game never continues a real one,
 * nor the other way round.
 */
bool game_record_open(GameRecord *record, const char *path, bool is_simulated, Error *error);

/* Takes the first of NAME.pgn, NAME-2.pgn and so on that is new or unfinished. */
bool game_record_open_next(GameRecord *record, const char *first_path, bool is_simulated,
                           Error *error);

/* The game that was resumed, with its clock, for the caller to destroy. */
Game *game_record_load_game(const GameRecord *record, Error *error);

bool game_record_save(GameRecord *record, const Game *game, Error *error);
void game_record_release(GameRecord *record);
