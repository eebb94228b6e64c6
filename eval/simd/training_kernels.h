/*
 * The trainer's inner loops, once for each instruction set. All agree bit for bit. They work in
 * 16-bit fixed point on one tile of hidden units, whose weights fit the first cache.
 */
#pragma once

#include "eval/simd/kernels.h"

enum {
    TILE_UNITS = WIDTH_STEP,
    TRAINING_ONE = 1023, /* 1.0 as a weight. */
    ACTIVATION_SHIFT = 5,
    ACTIVATION_ONE = TRAINING_ONE << ACTIVATION_SHIFT,
    CHUNK = 8, /* So many unit gradients are summed in 16 bits. */
    MAX_UNIT_GRADIENT = INT16_MAX / CHUNK - 1
};

typedef struct TileRow {
    _Alignas(64) int16_t at[TILE_UNITS];
} TileRow;

/* The rows that one position adds up, for the mover and for the opponent. The bias is one. */
typedef struct ActiveRows {
    uint16_t (*rows)[2];
    uint16_t count;
    uint16_t output; /* Which output row weighs the mover's half; the next weighs the other. */
} ActiveRows;

/* One row of weights, and how many chunks of accumulators used it. */
typedef struct RowUses {
    uint16_t row, chunks;
} RowUses;

/* Products of fractions are rounded to 15 bits. `hidden` has two rows for each position. */
typedef struct TrainingKernels {
    /* Stores the clipped activations, and adds weight * activation^2 to each position's sum. */
    void (*forward)(const TileRow *weights, const TileRow *output_weights,
                    const ActiveRows *positions, int count, TileRow *hidden, int32_t *sums);

    /*
     * Adds error * activation^2 to `output_gradients`, and replaces each activation by
     * error * activation * weight, or by 0 where it was clipped.
     */
    void (*backward)(const TileRow *output_weights, const ActiveRows *positions, int count,
                     const int16_t *errors, TileRow *hidden,
                     int32_t (*output_gradients)[TILE_UNITS]);

    /* Adds to each used row of `gradients` the scaled sum of the `hidden` rows that used it. */
    void (*gather)(const TileRow *hidden, const RowUses *uses, int count, const uint16_t *users,
                   const float scales[TILE_UNITS], float (*gradients)[TILE_UNITS]);
} TrainingKernels;

const TrainingKernels *training_kernels_scalar(void);

/* NULL if this build or this processor cannot run it. */
const TrainingKernels *training_kernels_avx2(void);
const TrainingKernels *training_kernels_avx512(void);

static inline const TrainingKernels *training_kernels_best(void)
{
    if (training_kernels_avx512())
        return training_kernels_avx512();
    return training_kernels_avx2() ? training_kernels_avx2() : training_kernels_scalar();
}
