/*
 * A set of squares for each colour, in one vector. Black's board is turned over, so that both
 * sides play upward and one instruction serves both.
 */
#pragma once

#include "board/bitboard.h"

#ifdef __SSSE3__
#include <tmmintrin.h>
#endif

typedef Bitboard BitboardPair __attribute__((vector_size(2 * sizeof(Bitboard))));

/* A small number for each colour. */
typedef uint64_t NumberPair __attribute__((vector_size(2 * sizeof(uint64_t))));

static ALWAYS_INLINE BitboardPair pair_of(Bitboard white, Bitboard black)
{
    return (BitboardPair){white, __builtin_bswap64(black)};
}

/* Gives each side the other's set, turned to its own board. */
static ALWAYS_INLINE BitboardPair pair_swap(BitboardPair pair)
{
#ifdef __SSSE3__
    return (BitboardPair)_mm_shuffle_epi8(
        (__m128i)pair, _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
#else
    return pair_of(__builtin_bswap64(pair[BLACK]), pair[WHITE]);
#endif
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
#ifdef __SSSE3__
    const __m128i bits_in = _mm_set_epi8(4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0);
    const Bitboard nibbles = 0x0F0F0F0F0F0F0F0F;
    __m128i bytes = _mm_add_epi8(_mm_shuffle_epi8(bits_in, (__m128i)(pair & nibbles)),
                                 _mm_shuffle_epi8(bits_in, (__m128i)(pair >> 4 & nibbles)));

    return (NumberPair)_mm_min_epi16(_mm_sad_epu8(bytes, _mm_setzero_si128()),
                                     _mm_set1_epi64x(most));
#else
    return (NumberPair){(uint64_t)int_min(bitboard_count(pair[WHITE]), most),
                        (uint64_t)int_min(bitboard_count(pair[BLACK]), most)};
#endif
}
