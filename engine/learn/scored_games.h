/* The scores that a tournament manager noted in a game, beside the result that followed. */
#pragma once

#include "board/pgn/pgn.h"
#include "eval/train/example.h"
#include "eval/wdl.h"

/* Start from {0}, and free() the examples' items. */
typedef struct ScoredGames {
    Examples examples; /* Only their score, material and half points are filled in. */
    int64_t games;     /* Those that gave an example. */

    /* How often a side's score had its result's sign, less the reverse. */
    int64_t foresight[COLORS];
} ScoredGames;

/*
 * Takes the scores of the chosen sides, which `model` had turned into centipawns. A game gives
 * none unless its result came from the board or an adjudication. False if there is no memory.
 */
bool scored_games_add(ScoredGames *scored, const PgnGame *game, const bool sides[COLORS],
                      const WdlModel *model);

/* Fails if they are too few to fit a curve to, or are not from the mover's point of view. */
bool scored_games_check(const ScoredGames *scored, Error *error);
