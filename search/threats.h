/* What the opponent of the side to move attacks. */
#pragma once

#include "board/position.h"

typedef struct Threats {
    Bitboard any;             /* Sliders see through the king, so it may step anywhere else. */
    Bitboard to[PIECE_TYPES]; /* Where a piece of each type stands attacked by a cheaper one. */
    Bitboard victims;         /* The mover's pieces that stand so. */
} Threats;

static inline Threats threats_in(const Position *position)
{
    Color us = position->side;
    Color them = opponent_of(us);
    const Bitboard *all = position->by_type;
    Bitboard theirs = position->by_color[them];
    Bitboard occupied = occupied_squares(position) ^ pieces_of(position, us, KING);
    Bitboard by_pawns = pawn_attacks_of_all(them, theirs & all[PAWN]);
    Bitboard by_minors = by_pawns;
    Bitboard by_rooks = 0;
    Bitboard by_others = king_attacks(king_square(position, them));

    for (Bitboard set = theirs & all[KNIGHT]; set;)
        by_minors |= knight_attacks(bitboard_pop(&set));
    for (Bitboard set = theirs & all[BISHOP]; set;)
        by_minors |= bishop_attacks(bitboard_pop(&set), occupied);
    for (Bitboard set = theirs & all[ROOK]; set;)
        by_rooks |= rook_attacks(bitboard_pop(&set), occupied);
    for (Bitboard set = theirs & all[QUEEN]; set;)
        by_others |= piece_attacks(QUEEN, bitboard_pop(&set), occupied);
    by_rooks |= by_minors;

    Bitboard victims = (by_pawns & (all[KNIGHT] | all[BISHOP])) | (by_minors & all[ROOK]) |
                       (by_rooks & all[QUEEN]);

    return (Threats){.any = by_rooks | by_others,
                     .to = {0, by_pawns, by_pawns, by_minors, by_rooks, 0},
                     .victims = victims & position->by_color[us]};
}
