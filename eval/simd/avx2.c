#include "eval/simd/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "board/base/cpu.h"

enum { LANES = 16, WIDE_TILE = 8, FEATURE_TILE = 4 };

TARGET_AVX2 static inline __m256i load(const int16_t *from)
{
    return _mm256_load_si256((const __m256i *)from);
}

/* With constant counts the loops unroll, and the sums and row pointers stay in registers. */
TARGET_AVX2 static ALWAYS_INLINE void apply_to_tile(int16_t *out, const int16_t *in, RowLists rows,
                                                    ptrdiff_t at, int registers)
{
    __m256i sums[WIDE_TILE];

    UNROLL
    for (int i = 0; i < registers; i++)
        sums[i] = load(in + at + i * LANES);
    for (int row = 0; row < rows.added_count; row++) {
        UNROLL
        for (int i = 0; i < registers; i++)
            sums[i] = _mm256_add_epi16(sums[i], load(rows.added[row] + at + i * LANES));
    }
    for (int row = 0; row < rows.removed_count; row++) {
        UNROLL
        for (int i = 0; i < registers; i++)
            sums[i] = _mm256_sub_epi16(sums[i], load(rows.removed[row] + at + i * LANES));
    }
    UNROLL
    for (int i = 0; i < registers; i++)
        _mm256_store_si256((__m256i *)(out + at + i * LANES), sums[i]);
}

TARGET_AVX2 static ALWAYS_INLINE void apply(int16_t *out, const int16_t *in, RowLists rows,
                                            int width)
{
    ptrdiff_t at = 0;

    for (; at + WIDE_TILE * LANES <= width; at += WIDE_TILE * LANES)
        apply_to_tile(out, in, rows, at, WIDE_TILE);
    for (; at < width; at += WIDTH_STEP)
        apply_to_tile(out, in, rows, at, WIDTH_STEP / LANES);
}

TARGET_AVX2 static void update(int16_t *out, const int16_t *in, const Rows *rows, int width)
{
    apply_with_fixed_counts(apply, out, in, rows, width);
}

/* The pairs are summed whole, and so are their own weights; the difference is the enemy's. */
TARGET_AVX2 static ALWAYS_INLINE void sum_feature_tile(int16_t *sums, const int16_t *table,
                                                       const uint16_t *features, int count,
                                                       int units, int registers)
{
    __m256i own[FEATURE_TILE], both[FEATURE_TILE];

    UNROLL
    for (int i = 0; i < registers; i++)
        own[i] = both[i] = _mm256_setzero_si256();
    for (int n = 0; n < count; n++) {
        UNROLL
        for (int i = 0; i < registers; i++) {
            __m256i pairs = load(table + (ptrdiff_t)features[n] * units + i * LANES);

            own[i] = _mm256_add_epi16(own[i], _mm256_mulhrs_epi16(pairs, _mm256_set1_epi16(128)));
            both[i] = _mm256_add_epi16(both[i], pairs);
        }
    }
    UNROLL
    for (int i = 0; i < registers; i++) {
        _mm256_store_si256((__m256i *)(sums + i * LANES), own[i]);
        _mm256_store_si256((__m256i *)(sums + units + i * LANES),
                           _mm256_sub_epi16(both[i], _mm256_slli_epi16(own[i], 8)));
    }
}

TARGET_AVX2 static void sum_features(int16_t *sums, const int16_t *table, const uint16_t *features,
                                     int count, int units)
{
    ptrdiff_t at = 0;

    for (; at + FEATURE_TILE * LANES <= units; at += FEATURE_TILE * LANES)
        sum_feature_tile(sums + at, table + at, features, count, units, FEATURE_TILE);
    if (at < units)
        sum_feature_tile(sums + at, table + at, features, count, units, WIDTH_STEP / LANES);
}

/* clip * weight fits 16 bits, so one multiply-add by clip both squares and widens. */
TARGET_AVX2 static inline __m256i weigh(Half half, ptrdiff_t at)
{
    __m256i clipped =
        _mm256_min_epi16(_mm256_max_epi16(load(half.hidden + at), _mm256_setzero_si256()),
                         _mm256_set1_epi16(HIDDEN_ONE));

    return _mm256_madd_epi16(_mm256_mullo_epi16(clipped, load(half.weights + at)), clipped);
}

TARGET_AVX2 static int32_t forward(Half mover, Half opponent, int units)
{
    __m256i sums = _mm256_setzero_si256();

    for (ptrdiff_t i = 0; i < units; i += WIDTH_STEP) {
        __m256i ours = _mm256_add_epi32(weigh(mover, i), weigh(mover, i + LANES));
        __m256i theirs = _mm256_add_epi32(weigh(opponent, i), weigh(opponent, i + LANES));

        sums = _mm256_add_epi32(sums, _mm256_add_epi32(ours, theirs));
    }

    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));

    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

const Kernels *kernels_avx2(void)
{
    static const Kernels kernels = {"avx2", update, sum_features, forward};

    return cpu_has_avx2() ? &kernels : NULL;
}

#else

const Kernels *kernels_avx2(void)
{
    return NULL;
}

#endif
