/* Upcoming repetition detection: draws by repetition that are one move away. */
#pragma once

#include "search/stack_frame.h"

/* Whether one move of the side to move leads to `earlier`, which has as many pieces. */
static inline bool one_move_restores(const Position *now, const Position *earlier)
{
    Bitboard occupied = occupied_squares(now);
    Bitboard changed = occupied ^ occupied_squares(earlier);

    if (bitboard_count(changed) != 2)
        return false;

    Square from = bitboard_first(changed & occupied);
    Square to = bitboard_first(changed & ~occupied);
    Piece piece = piece_at(now, from);

    return (now->key ^ zobrist.black_to_move ^ zobrist.piece[piece][from] ^
            zobrist.piece[piece][to]) == earlier->key &&
           piece_color(piece) == now->side &&
           bitboard_has(piece_attacks(piece_type(piece), from, occupied), to);
}

/* Whether the side to move can return to a position of the line below the root, and so draw. */
static inline bool has_upcoming_repetition(const StackFrame *frame)
{
    int reach =
        int_min(int_min(frame->position.halfmove_clock, frame->plies_since_null), frame->ply - 1);

    for (int back = 3; back <= reach; back += 2) {
        if (one_move_restores(&frame->position, &frame[-back].position))
            return true;
    }
    return false;
}
