/* Static exchange evaluation (SEE): the material that a move wins once all captures are made. */
#pragma once

#include "board/position.h"
#include "search/params.h"

static inline int see_value(PieceType type)
{
    static const int values[PIECE_TYPES + 1] = {100, 320, 330, 510, 980, 0, 0};

    return values[type];
}

/* The material that it takes to raise the evaluation by so much. */
static inline int see_for_score(int gain)
{
    return gain * 100 / EXCHANGE_SCORE_PERCENT;
}

/* Whether the legal move wins at least `threshold`, which may be negative. */
bool see_at_least(const Position *position, Move move, int threshold);
