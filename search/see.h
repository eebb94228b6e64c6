/* Static exchange evaluation (SEE): the material that a move wins once all captures are made. */
#pragma once

#include "board/position.h"

static inline int see_value(PieceType type)
{
    static const int values[PIECE_TYPES + 1] = {100, 320, 330, 510, 980, 0, 0};

    return values[type];
}

/* Whether the legal move wins at least `threshold`, which may be negative. */
bool see_at_least(const Position *position, Move move, int threshold);
