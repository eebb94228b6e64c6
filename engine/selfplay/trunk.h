/*
 * Trunks: slower games, from which many quick ones branch off. Quick games soon wander into
 * positions that no good game reaches, while a branch stays near those that a search will meet.
 */
#pragma once

#include "engine/play/player.h"
#include "eval/network.h"

enum { GAMES_PER_TRUNK = 128 }; /* So many game numbers in a row share one. */

typedef struct Trunk Trunk;

/* `nodes` is the limit of the quick games. */
Trunk *trunk_create(int64_t nodes, const Network *network, int chess960_percent, Error *error);
void trunk_destroy(Trunk *trunk);

/*
 * The positions of the trunk that a game's seed and number determine: at least one, and each has a
 * move. They last until another trunk is asked for. NULL after an error.
 */
const Position *trunk_positions(Trunk *trunk, uint64_t seed, uint64_t number, int *count,
                                Error *error);
