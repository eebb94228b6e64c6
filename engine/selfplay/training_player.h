/* The engine as it plays training games. */
#pragma once

#include "engine/play/player.h"
#include "eval/network.h"

/*
 * `nodes` is a move's soft limit, and a NULL network the classical evaluation. Its scores do not
 * fade with the fifty-move counter. It probes any open tablebases, on the way into them only.
 */
Player *training_player_create(int64_t nodes, const Network *network, Error *error);

/* The same, but however few the nodes, it prunes as in a game on the clock. */
Player *testing_player_create(int64_t nodes, const Network *network, Error *error);

/* The candidate that one of those players prefers after a very short search; with none, any move.
 */
Move training_player_pick(Player *player, const Position *position, const MoveList *candidates);
