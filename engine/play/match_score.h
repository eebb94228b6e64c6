/* A player's results against one opponent, and the difference in strength that they suggest. */
#pragma once

#include "board/game/game.h"

typedef struct MatchScore {
    int wins, draws, losses;
} MatchScore;

void match_score_add(MatchScore *results, Result result, Color played_as);

static inline int match_score_games(MatchScore results)
{
    return results.wins + results.draws + results.losses;
}

typedef struct MatchScoreText {
    char text[96];
} MatchScoreText;

/*
 * For at least one game: "Score 63.5%, Elo +96 +/- 45 (95% confidence)". A clean sweep has no
 * finite estimate, and gives a bound instead: "Elo above +390" or "Elo below -390".
 */
MatchScoreText match_score_describe(MatchScore results);
