/* Chooses games by their player, colour, rating, date and result. */
#pragma once

#include "board/base/command.h"
#include "board/pgn/pgn.h"

/* Start from {0}, which takes every game. */
typedef struct GameFilter {
    const char *player, *color, *since, *until, *result; /* As given; each may be NULL. */
    int min_rating, max_rating;                          /* 0 for no limit. */

    int first_day, last_day; /* As YYYYMMDD. These are filled by game_filter_finish(). */
    bool colors[COLORS];
    unsigned results[COLORS]; /* A bit for each Result that suits a player of this colour. */
} GameFilter;

// clang-format off
#define GAME_FILTER_OPTIONS(filter) \
    OPTION_TEXT("player", "NAME", &(filter)->player, "only games of a player with these words"), \
    OPTION_TEXT("color", "SIDE", &(filter)->color, "where that player has white, or black"), \
    OPTION_INT("min-rating", "N", &(filter)->min_rating, 1, 9999, "of that player, or of both"), \
    OPTION_INT("max-rating", "N", &(filter)->max_rating, 1, 9999, "of that player, or of both"), \
    OPTION_TEXT("since", "DATE", &(filter)->since, "such as 2024, 2024-03 or 2024-03-01"), \
    OPTION_TEXT("until", "DATE", &(filter)->until, "up to the end of that year, month or day"), \
    OPTION_TEXT("result", "R", &(filter)->result, \
                "1-0, 0-1, draw, decisive or unfinished; or that player's win or loss")
// clang-format on

/* Exits with a usage error if a value cannot be read. */
void game_filter_finish(GameFilter *filter, const CommandCall *call);

/* `sides` receives the colours that --player and --color pick in a game that is taken. */
bool game_filter_takes(const GameFilter *filter, const PgnGame *game, bool sides[COLORS]);
