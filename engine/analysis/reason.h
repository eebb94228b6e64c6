/* Why a move was bad, in a player's words. Whatever is said can be seen in the two lines. */
#pragma once

#include "board/position.h"
#include "engine/analysis/analysis.h"

typedef struct MistakeReason {
    char text[96]; /* Follows "It" or "This", as in "hangs the knight" or "allows mate in 2". */
    int plies; /* Of the refutation, that show it; 0 if the better line does, or none is needed. */
    bool costs_a_piece; /* Or the king; and more than it wins in return. */
} MistakeReason;

/* `better` is from `position`, and `refutation` from the position after the move. */
MistakeReason reason_for(const Position *position, Move move, const Analysis *better,
                         const Analysis *refutation);
