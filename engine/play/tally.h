/* A player's results against one opponent, and the difference in strength that they suggest. */
#pragma once

#include "board/game/game.h"

typedef struct Tally {
    int wins, draws, losses;
} Tally;

void tally_add(Tally *tally, Result result, Color played_as);

static inline int tally_games(Tally tally)
{
    return tally.wins + tally.draws + tally.losses;
}

typedef struct TallyText {
    char text[96];
} TallyText;

/*
 * For at least one game: "Score 63.5%, Elo +96 +/- 45 (95% confidence)". A clean sweep has no
 * finite estimate, and gives a bound instead: "Elo above +390" or "Elo below -390".
 */
TallyText tally_describe(Tally tally);
