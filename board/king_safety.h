/* Checks, pins and the attacks that bind a king: the inner steps of making and finding moves. */
#pragma once

#include "board/position.h"

/* Fills `checkers` and `pinned` for `us`, the side to move. */
static ALWAYS_INLINE void find_checks_and_pins(Position *position, Color us)
{
    Square king = king_square(position, us);
    Bitboard theirs = position->by_color[opponent_of(us)];
    Bitboard occupied = occupied_squares(position);
    Bitboard checkers = theirs & ((pawn_attacks(us, king) & position->by_type[PAWN]) |
                                  (knight_attacks(king) & position->by_type[KNIGHT]));
    Bitboard snipers = theirs & ((bishop_pseudo_attacks(king) & diagonal_sliders(position)) |
                                 (rook_pseudo_attacks(king) & orthogonal_sliders(position)));
    Bitboard shields = 0;

    while (snipers) {
        Square sniper = bitboard_pop(&snipers);
        Bitboard in_the_way = squares_between(king, sniper) & occupied;

        if (UNLIKELY(!in_the_way))
            checkers |= square_bit(sniper);
        shields |= bitboard_has_several(in_the_way) ? 0 : in_the_way;
    }
    position->checkers = checkers;
    position->pinned = shields & ~theirs;
}

/* What the opponent attacks with our king taken off: it cannot retreat along a checking ray. */
static ALWAYS_INLINE Bitboard king_danger(const Position *position, Color us)
{
    Color them = opponent_of(us);
    Bitboard occupied = occupied_squares(position) ^ pieces_of(position, us, KING);
    Bitboard theirs = position->by_color[them];
    Bitboard attacked = pawn_attacks_of_all(them, theirs & position->by_type[PAWN]) |
                        king_attacks(king_square(position, them));

    for (Bitboard set = theirs & position->by_type[KNIGHT]; set;)
        attacked |= knight_attacks(bitboard_pop(&set));
    for (Bitboard set = theirs & diagonal_sliders(position); set;)
        attacked |= bishop_attacks(bitboard_pop(&set), occupied);
    for (Bitboard set = theirs & orthogonal_sliders(position); set;)
        attacked |= rook_attacks(bitboard_pop(&set), occupied);
    return attacked;
}

/* Two pawns leave their squares at once, so pins do not tell; look at the board afterwards. */
static inline bool en_passant_is_safe(const Position *position, Color us, Square from, Square to)
{
    Bitboard victim = square_bit(to - pawn_step(us));
    Bitboard occupied = occupied_squares(position) ^ square_bit(from) ^ square_bit(to) ^ victim;

    return !(attackers_of(position, king_square(position, us), occupied) &
             position->by_color[opponent_of(us)] & ~victim);
}

/* The skipped square if a pawn of `us` may take on it, or else NO_SQUARE. */
static inline Square legal_en_passant(const Position *position, Color us, Square skipped)
{
    Bitboard captors = pawn_attacks(opponent_of(us), skipped) & pieces_of(position, us, PAWN);

    while (captors) {
        if (en_passant_is_safe(position, us, bitboard_pop(&captors), skipped))
            return skipped;
    }
    return NO_SQUARE;
}
