/* Sets of squares, one bit each. */
#pragma once

#include "board/piece.h"

typedef uint64_t Bitboard;

#define ALL_SQUARES (~(Bitboard)0)
#define DARK_SQUARES ((Bitboard)0xAA55AA55AA55AA55)

static inline Bitboard square_bit(Square square)
{
    return (Bitboard)1 << square;
}

static inline Bitboard file_bits(int file)
{
    return (Bitboard)0x0101010101010101 << file;
}

static inline Bitboard rank_bits(int rank)
{
    return (Bitboard)0xFF << FILES * rank;
}

static inline bool bitboard_has(Bitboard set, Square square)
{
    return set >> square & 1;
}

static inline int bitboard_count(Bitboard set)
{
    return __builtin_popcountll(set);
}

static inline bool bitboard_has_several(Bitboard set)
{
    return set & (set - 1);
}

/* These three need a set that is not empty. */
static inline Square bitboard_first(Bitboard set)
{
    return __builtin_ctzll(set);
}

static inline Square bitboard_last(Bitboard set)
{
    return 63 - __builtin_clzll(set);
}

static inline Square bitboard_pop(Bitboard *set)
{
    Square square = bitboard_first(*set);

    *set &= *set - 1;
    return square;
}

/* One rank forward, as that side's pawns move. */
static inline Bitboard advance(Color color, Bitboard set)
{
    return color == WHITE ? set << FILES : set >> FILES;
}

static inline Bitboard toward_file_a(Bitboard set)
{
    return (set & ~file_bits(FILE_A)) >> 1;
}

static inline Bitboard toward_file_h(Bitboard set)
{
    return (set & ~file_bits(FILE_H)) << 1;
}

static inline Bitboard pawn_attacks_of_all(Color color, Bitboard pawns)
{
    return advance(color, toward_file_a(pawns) | toward_file_h(pawns));
}
