/* Another engine, as a Player. Its scores are its own centipawns. */
#pragma once

#include "engine/play/player.h"

/*
 * `text` is a command, with any options after semicolons: "stockfish; Hash=64; Skill Level=3".
 * The limits apply to every move, together with the game's clock if it is timed.
 */
Player *uci_player_create(const char *text, Limits limits, Error *error);
