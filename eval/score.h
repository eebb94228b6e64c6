/* How good a position is for the side to move, in the evaluation's own units. */
#pragma once

#include "board/base/compiler.h"

typedef int Score;

enum {
    MAX_PLY = 200, /* The longest line that the search follows. */

    SCORE_DRAW = 0,
    SCORE_MAX_EVAL = 20000, /* No static evaluation is larger. */
    SCORE_MATE = 32000,     /* Less the plies to the mate. */
    SCORE_MATE_BOUND = SCORE_MATE - MAX_PLY,
    SCORE_TABLEBASE_WIN = SCORE_MATE_BOUND - 1, /* Less the plies to the tablebase position. */
    SCORE_WIN_BOUND = SCORE_TABLEBASE_WIN - MAX_PLY,
    SCORE_INFINITE = SCORE_MATE + 1,
    NO_SCORE = SCORE_MATE + 2
};

static inline Score score_mate_in(int plies)
{
    return SCORE_MATE - plies;
}

static inline Score score_mated_in(int plies)
{
    return plies - SCORE_MATE;
}

/* A proven result rather than an estimate. */
static inline bool score_is_win(Score score)
{
    return score >= SCORE_WIN_BOUND;
}

static inline bool score_is_loss(Score score)
{
    return score <= -SCORE_WIN_BOUND;
}

static inline bool score_is_decisive(Score score)
{
    return score_is_win(score) || score_is_loss(score);
}

static inline bool score_is_mate(Score score)
{
    return score >= SCORE_MATE_BOUND || score <= -SCORE_MATE_BOUND;
}

/* For a mate score: the moves until mate, negative if the side to move is the one mated. */
static inline int score_mate_moves(Score score)
{
    return score > 0 ? (SCORE_MATE - score + 1) / 2 : -(SCORE_MATE + score) / 2;
}
