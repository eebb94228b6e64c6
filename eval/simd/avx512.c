#include "eval/simd/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "board/base/cpu.h"

enum { LANES = WIDTH_STEP, FEATURE_TILE = 2 };

TARGET_AVX512 static inline __m512i load(const int16_t *from)
{
    return _mm512_load_si512(from);
}

/* With constant counts the inner loops unroll, and the row pointers stay in registers. */
TARGET_AVX512 static ALWAYS_INLINE void apply(int16_t *out, const int16_t *in, RowLists rows,
                                              int width)
{
    for (ptrdiff_t at = 0; at < width; at += LANES) {
        __m512i sum = load(in + at);

        for (int row = 0; row < rows.added_count; row++)
            sum = _mm512_add_epi16(sum, load(rows.added[row] + at));
        for (int row = 0; row < rows.removed_count; row++)
            sum = _mm512_sub_epi16(sum, load(rows.removed[row] + at));
        _mm512_store_si512(out + at, sum);
    }
}

TARGET_AVX512 static void update(int16_t *out, const int16_t *in, const Rows *rows, int width)
{
    apply_with_fixed_counts(apply, out, in, rows, width);
}

/* The pairs are summed whole, and so are their own weights; the difference is the enemy's. */
TARGET_AVX512 static ALWAYS_INLINE void sum_feature_tile(int16_t *sums, const int16_t *table,
                                                         const uint16_t *features, int count,
                                                         int units, int registers)
{
    __m512i own[FEATURE_TILE], both[FEATURE_TILE];

    UNROLL
    for (int i = 0; i < registers; i++)
        own[i] = both[i] = _mm512_setzero_si512();
    for (int n = 0; n < count; n++) {
        UNROLL
        for (int i = 0; i < registers; i++) {
            __m512i pairs = load(table + (ptrdiff_t)features[n] * units + i * LANES);

            own[i] = _mm512_add_epi16(own[i], _mm512_mulhrs_epi16(pairs, _mm512_set1_epi16(128)));
            both[i] = _mm512_add_epi16(both[i], pairs);
        }
    }
    UNROLL
    for (int i = 0; i < registers; i++) {
        _mm512_store_si512(sums + i * LANES, own[i]);
        _mm512_store_si512(sums + units + i * LANES,
                           _mm512_sub_epi16(both[i], _mm512_slli_epi16(own[i], 8)));
    }
}

TARGET_AVX512 static void sum_features(int16_t *sums, const int16_t *table,
                                       const uint16_t *features, int count, int units)
{
    ptrdiff_t at = 0;

    for (; at + FEATURE_TILE * LANES <= units; at += FEATURE_TILE * LANES)
        sum_feature_tile(sums + at, table + at, features, count, units, FEATURE_TILE);
    if (at < units)
        sum_feature_tile(sums + at, table + at, features, count, units, 1);
}

TARGET_AVX512 static inline __m512i weigh(Half half, ptrdiff_t at)
{
    __m512i clipped =
        _mm512_min_epi16(_mm512_max_epi16(load(half.hidden + at), _mm512_setzero_si512()),
                         _mm512_set1_epi16(HIDDEN_ONE));

    return _mm512_madd_epi16(_mm512_mullo_epi16(clipped, load(half.weights + at)), clipped);
}

TARGET_AVX512 static int32_t forward(Half mover, Half opponent, int units)
{
    __m512i sums = _mm512_setzero_si512();

    for (ptrdiff_t i = 0; i < units; i += LANES)
        sums = _mm512_add_epi32(sums, _mm512_add_epi32(weigh(mover, i), weigh(opponent, i)));

    __m256i eight =
        _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));

    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

const Kernels *kernels_avx512(void)
{
    static const Kernels kernels = {"avx512", update, sum_features, forward};

    return cpu_has_avx512() ? &kernels : NULL;
}

#else

const Kernels *kernels_avx512(void)
{
    return NULL;
}

#endif
