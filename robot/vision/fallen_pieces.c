#include "robot/vision/fallen_pieces.h"

enum { MIDDLE_SIDE = 2 * CELL / 5, MIDDLE_START = (CELL - MIDDLE_SIDE) / 2 };

static float share_bared(const ChangeMaps *change, Square square)
{
    float sum = 0;

    for (int i = 0; i < MIDDLE_SIDE * MIDDLE_SIDE; i++) {
        int index =
            square_pixel(square, MIDDLE_START + i % MIDDLE_SIDE, MIDDLE_START + i / MIDDLE_SIDE);

        sum += change->amount.any.at[index] * change->leaving.at[index] *
               (1 - change->shadow.at[index]);
    }
    return sum / (MIDDLE_SIDE * MIDDLE_SIDE);
}

Bitboard fallen_pieces(const Evidence *evidence, const Position *after)
{
    const float bared = 0.72f;
    const ChangeMaps *change = evidence->change;
    Bitboard fallen = 0;

    for (Bitboard rest = occupied_squares(after) & ~squares_changed(evidence->before, after) &
                         ~evidence_reach(evidence, after) & ~change->unknown & ~change->ignored;
         rest;) {
        Square square = bitboard_pop(&rest);

        fallen |= share_bared(change, square) > bared ? square_bit(square) : 0;
    }
    return fallen;
}
