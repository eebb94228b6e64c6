#include "eval/simd/kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "board/base/cpu.h"

enum { LANES = 16, WIDE_TILE = 8 };

typedef struct RowLists {
    const int16_t *const *added, *const *removed;
    int added_count, removed_count;
} RowLists;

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
    if (rows->added_count == 1 && rows->removed_count == 1) {
        const int16_t *moved[] = {rows->added[0], rows->removed[0]};

        apply(out, in, (RowLists){moved, moved + 1, 1, 1}, width);
    } else if (rows->added_count == 1 && rows->removed_count == 2) {
        const int16_t *captured[] = {rows->added[0], rows->removed[0], rows->removed[1]};

        apply(out, in, (RowLists){captured, captured + 1, 1, 2}, width);
    } else {
        apply(out, in,
              (RowLists){rows->added, rows->removed, rows->added_count, rows->removed_count},
              width);
    }
}

/* clip * weight fits 16 bits, so one multiply-add by clip both squares and widens. */
TARGET_AVX2 static inline __m256i weigh(const int16_t *hidden, const int16_t *weights)
{
    __m256i clipped = _mm256_min_epi16(_mm256_max_epi16(load(hidden), _mm256_setzero_si256()),
                                       _mm256_set1_epi16(HIDDEN_ONE));

    return _mm256_madd_epi16(_mm256_mullo_epi16(clipped, load(weights)), clipped);
}

TARGET_AVX2 static int32_t forward(const int16_t *mover, const int16_t *opponent,
                                   const int16_t *weights, int width)
{
    __m256i sums = _mm256_setzero_si256();

    for (ptrdiff_t i = 0; i < width; i += WIDTH_STEP) {
        __m256i ours = _mm256_add_epi32(weigh(mover + i, weights + i),
                                        weigh(mover + i + LANES, weights + i + LANES));
        __m256i theirs = _mm256_add_epi32(weigh(opponent + i, weights + width + i),
                                          weigh(opponent + i + LANES, weights + width + i + LANES));

        sums = _mm256_add_epi32(sums, _mm256_add_epi32(ours, theirs));
    }

    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));

    return _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

const Kernels *kernels_avx2(void)
{
    static const Kernels kernels = {"avx2", update, forward};

    return cpu_has_avx2() ? &kernels : NULL;
}

#else

const Kernels *kernels_avx2(void)
{
    return NULL;
}

#endif
