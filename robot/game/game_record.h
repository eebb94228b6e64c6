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
 * With no path, takes the first of robot-game.pgn, robot-game-2.pgn and so on that is new or
 * unfinished. Refuses a file that saving would take anything from. A simulated game never
 * continues a real one, nor the other way round.
 */
bool game_record_open(GameRecord *record, const char *path, bool is_simulated, Error *error);
bool game_record_save(const GameRecord *record, const Game *game, Error *error);
void game_record_release(GameRecord *record);
