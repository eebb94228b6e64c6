/*
 * A set of squares for each colour, in one vector. Black's board is turned over, so that both
 * sides play upward and one instruction serves both.
 */
#pragma once

#include "board/bitboard.h"
#include "eval/simd/lane_pair.h"

typedef LanePair BitboardPair;
typedef LanePair NumberPair; /* A small number for each colour. */

static ALWAYS_INLINE BitboardPair pair_of(Bitboard white, Bitboard black)
{
    return (BitboardPair){white, __builtin_bswap64(black)};
}

/* Gives each side the other's set, turned to its own board. */
static ALWAYS_INLINE BitboardPair pair_swap(BitboardPair pair)
{
    return lanes_reverse(pair);
}

static ALWAYS_INLINE BitboardPair pair_toward_file_a(BitboardPair pair)
{
    return (pair & ~file_bits(FILE_A)) >> 1;
}

static ALWAYS_INLINE BitboardPair pair_toward_file_h(BitboardPair pair)
{
    return (pair & ~file_bits(FILE_H)) << 1;
}

static ALWAYS_INLINE BitboardPair pair_beside(BitboardPair pair)
{
    return pair_toward_file_a(pair) | pair_toward_file_h(pair);
}

/* The squares, and all that are further up their files. */
static ALWAYS_INLINE BitboardPair pair_fill_up(BitboardPair pair)
{
    pair |= pair << FILES;
    pair |= pair << 2 * FILES;
    return pair | pair << 4 * FILES;
}

static ALWAYS_INLINE BitboardPair pair_fill_down(BitboardPair pair)
{
    pair |= pair >> FILES;
    pair |= pair >> 2 * FILES;
    return pair | pair >> 4 * FILES;
}

/* 1 for a set that has a square, and otherwise 0. */
static ALWAYS_INLINE NumberPair pair_any(BitboardPair pair)
{
    return (NumberPair)(pair == 0) + 1;
}

/* The number of squares in each set, but no more than `most`. */
static ALWAYS_INLINE NumberPair pair_count(BitboardPair pair, int most)
{
    return lanes_count_bits(pair, most);
}
