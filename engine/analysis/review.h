/* Judges each move of a game by the winning chances that it gave away. */
#pragma once

#include "engine/analysis/analysis_pool.h"

/* A position, and the move that was played from it. */
typedef struct ReviewedPly {
    Analysis analysis;
    double lost_chances; /* The mover's, in points of 100. */
    MoveVerdict verdict;
    bool judged; /* Not so a null move, the only legal move, or one that Ctrl-C left unchecked. */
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
    bool complete; /* False after Ctrl-C. */
} Review;

/* Takes over the game. Release the review even after a failure. */
bool review_game(Review *review, Game *game, const AnalysisPool *pool, const char *label,
                 Error *error);
void review_release(Review *review);
