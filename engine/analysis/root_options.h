/* The position that a command looks at: --variant, --fen and then --moves. */
#pragma once

#include "board/base/command.h"
#include "board/game/game.h"

/* Start from {0}. */
typedef struct PositionOptions {
    const char *variant, *fen, *moves;
} PositionOptions;

// clang-format off
#define ROOT_OPTIONS(root)                                                                    \
    OPTION_TEXT("moves", "MOVES", &(root)->moves, "look at the position after these moves"), \
    OPTION_TEXT("fen", "FEN", &(root)->fen, "start from this position"),                     \
    OPTION_TEXT("variant", "V", &(root)->variant, "chess (default), chess960 or small")
// clang-format on

/* The moves that lead to the position, for the caller to destroy. */
Game *root_options_game(const PositionOptions *options, Error *error);
