#include "eval/simd/training_kernels.h"

#ifdef __x86_64__

#include <immintrin.h>

#include "board/base/cpu.h"

enum { WIDE_LANES = TILE_UNITS / 2, PREFETCH_AHEAD = 16 };

TARGET_AVX512 static inline __m512i load(const TileRow *row)
{
    return _mm512_load_si512(row->at);
}

TARGET_AVX512 static inline __m512i widen(__m512i value, int upper)
{
    return _mm512_cvtepi16_epi32(upper ? _mm512_extracti64x4_epi64(value, 1)
                                       : _mm512_castsi512_si256(value));
}

TARGET_AVX512 static inline uint32_t add_lanes(__m512i sums)
{
    __m256i eight =
        _mm256_add_epi32(_mm512_castsi512_si256(sums), _mm512_extracti64x4_epi64(sums, 1));
    __m128i four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256(eight, 1));
    __m128i two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));

    return (uint32_t)_mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32(two, 1)));
}

TARGET_AVX512 static void forward(const TileRow *weights, const TileRow *output_weights,
                                  const ActiveRows *positions, int count, TileRow *hidden,
                                  int32_t *sums)
{
    const __m512i zero = _mm512_setzero_si512();

    for (const ActiveRows *active = positions; active < positions + count;
         active++, hidden += 2, sums++) {
        __m512i units[2] = {zero, zero};
        __m512i sum = zero;

#pragma GCC unroll 4
        for (int n = 0; n < active->count; n++) {
            UNROLL
            for (int half = 0; half < 2; half++)
                units[half] = _mm512_add_epi16(units[half], load(&weights[active->rows[n][half]]));
        }
        UNROLL
        for (int half = 0; half < 2; half++) {
            __m512i clipped = _mm512_min_epi16(_mm512_max_epi16(units[half], zero),
                                               _mm512_set1_epi16(TRAINING_ONE));
            __m512i unit = _mm512_slli_epi16(clipped, ACTIVATION_SHIFT);
            __m512i weight = load(&output_weights[active->output + half]);

            _mm512_store_si512(hidden[half].at, unit);
            sum = _mm512_add_epi32(sum, _mm512_madd_epi16(_mm512_mulhrs_epi16(unit, unit), weight));
        }
        *sums = (int32_t)((uint32_t)*sums + add_lanes(sum));
    }
}

TARGET_AVX512 static void backward(const TileRow *output_weights, const ActiveRows *positions,
                                   int count, const int16_t *errors, TileRow *hidden,
                                   int32_t (*output_gradients)[TILE_UNITS])
{
    for (int half = 0; half < 2 * count; half++) {
        int output = positions[half / 2].output + half % 2;
        __m512i unit = load(&hidden[half]);
        __m512i product = _mm512_mulhrs_epi16(unit, _mm512_set1_epi16(errors[half / 2]));
        __m512i squared = _mm512_mulhrs_epi16(product, unit);
        __mmask32 unclipped = _mm512_cmplt_epi16_mask(unit, _mm512_set1_epi16(ACTIVATION_ONE));

        UNROLL
        for (int upper = 0; upper < 2; upper++) {
            int32_t *sums = output_gradients[output] + upper * WIDE_LANES;

            _mm512_storeu_si512(sums,
                                _mm512_add_epi32(_mm512_loadu_si512(sums), widen(squared, upper)));
        }
        _mm512_store_si512(hidden[half].at, _mm512_maskz_mulhrs_epi16(
                                                unclipped, product, load(&output_weights[output])));
    }
}

TARGET_AVX512 static void gather(const TileRow *hidden, const RowUses *uses, int count,
                                 const uint16_t *users, const float scales[TILE_UNITS],
                                 float (*gradients)[TILE_UNITS])
{
    const __m512i zero = _mm512_setzero_si512();

    for (int use = 0; use < count; use++) {
        const float *upcoming = gradients[uses[int_min(use + PREFETCH_AHEAD, count - 1)].row];
        __m512i sums[2] = {zero, zero};

        __builtin_prefetch(upcoming);
        __builtin_prefetch(upcoming + WIDE_LANES);
        for (int chunk = 0; chunk < uses[use].chunks; chunk++, users += CHUNK) {
            __m512i part = zero;

            UNROLL
            for (int i = 0; i < CHUNK; i++)
                part = _mm512_add_epi16(part, load(&hidden[users[i]]));
            UNROLL
            for (int upper = 0; upper < 2; upper++)
                sums[upper] = _mm512_add_epi32(sums[upper], widen(part, upper));
        }
        UNROLL
        for (int upper = 0; upper < 2; upper++) {
            float *gradient = gradients[uses[use].row] + upper * WIDE_LANES;
            __m512 scaled = _mm512_mul_ps(_mm512_cvtepi32_ps(sums[upper]),
                                          _mm512_loadu_ps(scales + upper * WIDE_LANES));

            _mm512_storeu_ps(gradient, _mm512_add_ps(_mm512_loadu_ps(gradient), scaled));
        }
    }
}

const TrainingKernels *training_kernels_avx512(void)
{
    static const TrainingKernels kernels = {forward, backward, gather};

    return cpu_has_avx512() ? &kernels : NULL;
}

#else

const TrainingKernels *training_kernels_avx512(void)
{
    return NULL;
}

#endif
