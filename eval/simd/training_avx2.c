#include "eval/simd/training_kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "board/base/cpu.h"

enum { LANES = 16, PARTS = TILE_UNITS / LANES, WIDE_LANES = 8, PREFETCH_AHEAD = 4 };

TARGET_AVX2 static inline __m256i load(const TileRow *row, int part)
{
    return _mm256_load_si256((const __m256i *)row->at + part);
}

TARGET_AVX2 static inline void store(TileRow *row, int part, __m256i value)
{
    _mm256_store_si256((__m256i *)row->at + part, value);
}

TARGET_AVX2 static inline __m256i widen(__m256i value, int upper)
{
    return _mm256_cvtepi16_epi32(upper ? _mm256_extracti128_si256(value, 1)
                                       : _mm256_castsi256_si128(value));
}

TARGET_AVX2 static inline uint32_t add_lanes(__m256i sums)
{
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));

    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

TARGET_AVX2 static void forward(const TileRow *weights, const TileRow *output_weights,
                                const ActiveRows *positions, int count, TileRow *hidden,
                                int32_t *sums)
{
    const __m256i zero = _mm256_setzero_si256();

    for (const ActiveRows *active = positions; active < positions + count;
         active++, hidden += 2, sums++) {
        __m256i units[2 * PARTS] = {zero, zero, zero, zero};
        __m256i sum = zero;

#pragma GCC unroll 2
        for (int n = 0; n < active->count; n++) {
            UNROLL
            for (int i = 0; i < 2 * PARTS; i++)
                units[i] = _mm256_add_epi16(units[i],
                                            load(&weights[active->rows[n][i / PARTS]], i % PARTS));
        }
        UNROLL
        for (int i = 0; i < 2 * PARTS; i++) {
            __m256i clipped =
                _mm256_min_epi16(_mm256_max_epi16(units[i], zero), _mm256_set1_epi16(TRAINING_ONE));
            __m256i unit = _mm256_slli_epi16(clipped, ACTIVATION_SHIFT);
            __m256i weight = load(&output_weights[active->output + i / PARTS], i % PARTS);

            store(&hidden[i / PARTS], i % PARTS, unit);
            sum = _mm256_add_epi32(sum, _mm256_madd_epi16(_mm256_mulhrs_epi16(unit, unit), weight));
        }
        *sums = (int32_t)((uint32_t)*sums + add_lanes(sum));
    }
}

TARGET_AVX2 static void backward(const TileRow *output_weights, const ActiveRows *positions,
                                 int count, const int16_t *errors, TileRow *hidden,
                                 int32_t (*output_gradients)[TILE_UNITS])
{
    for (int n = 0; n < count; n++, hidden += 2) {
        __m256i error = _mm256_set1_epi16(errors[n]);
        int output = positions[n].output;

        UNROLL
        for (int i = 0; i < 2 * PARTS; i++) {
            __m256i unit = load(&hidden[i / PARTS], i % PARTS);
            __m256i product = _mm256_mulhrs_epi16(unit, error);
            __m256i squared = _mm256_mulhrs_epi16(product, unit);
            __m256i unclipped = _mm256_cmpgt_epi16(_mm256_set1_epi16(ACTIVATION_ONE), unit);
            __m256i weight = load(&output_weights[output + i / PARTS], i % PARTS);
            __m256i *sums = (__m256i *)output_gradients[output + i / PARTS] + 2 * (i % PARTS);

            UNROLL
            for (int upper = 0; upper < 2; upper++)
                _mm256_storeu_si256(sums + upper, _mm256_add_epi32(_mm256_loadu_si256(sums + upper),
                                                                   widen(squared, upper)));
            store(&hidden[i / PARTS], i % PARTS,
                  _mm256_and_si256(_mm256_mulhrs_epi16(product, weight), unclipped));
        }
    }
}

TARGET_AVX2 static void gather(const TileRow *hidden, const RowUses *uses, int count,
                               const uint16_t *users, const float scales[TILE_UNITS],
                               float (*gradients)[TILE_UNITS])
{
    const __m256i zero = _mm256_setzero_si256();

    for (int use = 0; use < count; use++) {
        const float *upcoming = gradients[uses[int_min(use + PREFETCH_AHEAD, count - 1)].row];
        __m256i sums[2 * PARTS] = {zero, zero, zero, zero};

        __builtin_prefetch(upcoming);
        __builtin_prefetch(upcoming + TILE_UNITS / 2);
        for (int chunk = 0; chunk < uses[use].chunks; chunk++, users += CHUNK) {
            __m256i parts[PARTS] = {zero, zero};

            UNROLL
            for (int i = 0; i < CHUNK * PARTS; i++)
                parts[i % PARTS] =
                    _mm256_add_epi16(parts[i % PARTS], load(&hidden[users[i / PARTS]], i % PARTS));
            UNROLL
            for (int i = 0; i < 2 * PARTS; i++)
                sums[i] = _mm256_add_epi32(sums[i], widen(parts[i / 2], i % 2));
        }
        UNROLL
        for (int i = 0; i < 2 * PARTS; i++) {
            float *gradient = gradients[uses[use].row] + i * WIDE_LANES;
            __m256 scaled = _mm256_mul_ps(_mm256_cvtepi32_ps(sums[i]),
                                          _mm256_loadu_ps(scales + i * WIDE_LANES));

            _mm256_storeu_ps(gradient, _mm256_add_ps(_mm256_loadu_ps(gradient), scaled));
        }
    }
}

const TrainingKernels *training_kernels_avx2(void)
{
    static const TrainingKernels kernels = {forward, backward, gather};

    return cpu_has_avx2() ? &kernels : NULL;
}

#else

const TrainingKernels *training_kernels_avx2(void)
{
    return NULL;
}

#endif
