/* Finds where another engine's move generator first differs from ours. */
#pragma once

#include "board/game/game.h"
#include "board/perft/perft.h"

/*
 * Compares the counts of the engine that `command` starts, from the game's last position, and
 * prints what it finds. The game's moves are sent as moves, so faults in making them show too.
 */
bool perft_diff(const char *command, Game *game, int depth, PerftSettings settings, bool *agrees,
                Error *error);
