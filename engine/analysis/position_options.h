/* The position that a command looks at: --variant, --fen and then --moves. */
#pragma once

#include "board/base/command.h"
#include "board/game/game.h"

/* Start from {0}. */
typedef struct PositionOptions {
    const char *variant, *fen, *moves;
} PositionOptions;

// clang-format off
#define POSITION_OPTIONS(out)                                                                    \
    OPTION_TEXT("moves", "MOVES", &(out)->moves, "look at the position after these moves"), \
    OPTION_TEXT("fen", "FEN", &(out)->fen, "start from this position"),                     \
    OPTION_TEXT("variant", "V", &(out)->variant, "chess (default), chess960 or small")
// clang-format on

/* The moves that lead to the position, for the caller to destroy. */
Game *position_options_game(const PositionOptions *options, Error *error);
