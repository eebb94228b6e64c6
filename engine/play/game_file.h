/* A match's game as PGN, with what is needed to play on from it. */
#pragma once

#include <stdio.h>

#include "engine/play/match.h"

/* `round` is 0 for a casual game. A failed write is left for the stream's owner to notice. */
bool game_file_write(FILE *out, const Match *match, int round, Error *error);

bool game_file_save(const Match *match, const char *path, Error *error);

/*
 * Replaces the game with the main line of the file's first, without any result that the board does
 * not show. It takes the file's clocks if it has them, and otherwise resets its own. A failure
 * changes nothing.
 */
bool game_file_load(Game **game, const char *path, Error *error);
