/* Two 64-bit lanes in one vector, and the two operations on them that C has no operator for. */
#pragma once

#include "board/base/compiler.h"

#ifdef __SSSE3__
#include <tmmintrin.h>
#endif

typedef uint64_t LanePair __attribute__((vector_size(2 * sizeof(uint64_t))));

/* All sixteen bytes in the opposite order. */
static ALWAYS_INLINE LanePair lanes_reverse(LanePair lanes)
{
#ifdef __SSSE3__
    return (LanePair)_mm_shuffle_epi8(
        (__m128i)lanes, _mm_set_epi8(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
#else
    return (LanePair){__builtin_bswap64(lanes[1]), __builtin_bswap64(lanes[0])};
#endif
}

/* The number of bits in each lane, but no more than `most`. */
static ALWAYS_INLINE LanePair lanes_count_bits(LanePair lanes, int most)
{
#ifdef __SSSE3__
    const __m128i bits_in = _mm_set_epi8(4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0);
    const uint64_t nibbles = 0x0F0F0F0F0F0F0F0F;
    __m128i bytes = _mm_add_epi8(_mm_shuffle_epi8(bits_in, (__m128i)(lanes & nibbles)),
                                 _mm_shuffle_epi8(bits_in, (__m128i)(lanes >> 4 & nibbles)));

    return (LanePair)_mm_min_epi16(_mm_sad_epu8(bytes, _mm_setzero_si128()), _mm_set1_epi64x(most));
#else
    return (LanePair){(uint64_t)int_min(__builtin_popcountll(lanes[0]), most),
                      (uint64_t)int_min(__builtin_popcountll(lanes[1]), most)};
#endif
}
