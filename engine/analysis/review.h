/*
 * Judges each move of a game by the winning chances that it gave away:
 *
 *     AnalysisPool pool = {.limits.nodes = 50000, .threads = 1, .on_progress = show};
 *
 *     if (analysis_pool_prepare(&pool, error) && review_game(&review, game, &pool, error))
 *         ...
 */
#pragma once

#include "engine/analysis/analysis_pool.h"
#include "engine/analysis/reason.h"

/* A position, and the move that was played from it. */
typedef struct ReviewedPly {
    Analysis analysis;   /* Its line starts with the best move. */
    double lost_chances; /* The mover's, in points of 100. */
    MoveVerdict verdict;
    bool judged; /* Not so a null move, the only legal move, or one that a stop left unchecked. */

    Analysis refutation; /* The best play after the move. These two are for marked moves only. */
    MistakeReason reason;
} ReviewedPly;

typedef struct SideReview {
    int judged_moves;
    int verdicts[MOVE_VERDICTS];
    double accuracy; /* From 0 to 100, if any move was judged. */
} SideReview;

typedef struct Review {
    Game *game;
    ReviewedPly *plies; /* One for each position, the last included. */
    SideReview sides[COLORS];
    bool complete; /* False if the pool was stopped. */
} Review;

/*
 * Takes over the game. Progress counts through the stage "position", which takes most of the time,
 * and then "move". Release the review even after a failure.
 */
bool review_game(Review *review, Game *game, AnalysisPool *pool, Error *error);
void review_release(Review *review);
