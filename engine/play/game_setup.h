/* The options that `torres play` and `torres match` share, and the games that handle_line from
 * them. */
#pragma once

#include "board/base/command.h"
#include "board/base/random.h"
#include "engine/play/factory.h"

typedef struct GameSetup {
    const char *fen, *variant_name, *clock; /* As given; each may be NULL. */
    int64_t seed;
    PlayerSettings players;

    Position start; /* These are filled by game_setup_finish(). */
    Variant variant;
    TimeControl control;
} GameSetup;

// clang-format off
#define GAME_SETUP_OPTIONS(setup) \
    OPTION_TEXT("fen", "FEN", &(setup).fen, "the starting position"), \
    OPTION_TEXT("variant", "V", &(setup).variant_name, "chess (default), chess960 or small"), \
    OPTION_TEXT("clock", "M+S", &(setup).clock, \
                "minutes each, and seconds added a move, such as 5+3"), \
    OPTION_INT64("movetime", "MS", &(setup).players.limits.movetime_ms, 1, INT32_MAX, \
                 "an engine's most for a move (1000 if nothing else limits it)"), \
    OPTION_INT64("nodes", "N", &(setup).players.limits.nodes, 1, INT64_MAX, \
                 "an engine's most for a move"), \
    OPTION_INT64("seed", "S", &(setup).seed, 0, INT64_MAX, \
                 "fixes all chance (default: a new one each run)")
// clang-format on

/* Checks and reads the options. */
bool game_setup_finish(GameSetup *setup, Error *error);

/* From `start`, or if that is NULL from the setup's own, which in Chess960 is drawn by chance. */
void game_setup_restart(const GameSetup *setup, Game *game, const Position *start, Random *random);
