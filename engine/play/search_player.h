/* The engine as a Player, at full strength or at a level. */
#pragma once

#include "engine/play/player.h"
#include "eval/network.h"

/* The limits apply to every move, together with the game's clock if it is timed. */
Player *search_player_create(Limits limits, int hash_mb, const Network *network, Error *error);

/* A level from 1 to LEVELS. It has a node limit of its own, which `limits` can only tighten. */
Player *level_player_create(int level, Limits limits, int hash_mb, const Network *network,
                            Error *error);

/* The limits, with the mover's clock added if the game is timed. */
Limits limits_for_turn(Limits limits, const Turn *turn);
