/* Every kind of player, by the name that a user gives it. */
#pragma once

#include "engine/play/player.h"

enum { DEFAULT_MOVETIME_MS = 1000 };

/* For --help. */
#define PLAYER_KINDS_HELP                                                                   \
    "Players: level:1 to level:8, torres, random, material, location, combined, network,\n" \
    "minimax:DEPTH, alphabeta:DEPTH, uci:COMMAND[;OPTION=VALUE...]"

/* {0} suits most uses. */
typedef struct PlayerSettings {
    /*
     * For each move of `torres`, `uci:` and the levels, together with the game's clock. With no
     * limit, and unless `timed` promises a clock, the first two think for DEFAULT_MOVETIME_MS.
     */
    Limits limits;
    bool timed;
    int hash_mb; /* 0 for what suits the player. */

    /* Makes the player "human", who is refused if this is NULL. */
    Player *(*create_human)(void *context, Error *error);
    void *context;
} PlayerSettings;

/*
 * `spec` is as in PLAYER_KINDS_HELP, or "human". Call player_new_game() before each game, with a
 * new seed if the games are to differ. "uci:" runs a program, so never pass on a stranger's text.
 */
Player *player_create(const char *spec, PlayerSettings settings, Error *error);
