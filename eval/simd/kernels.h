/* The network's arithmetic, once for each instruction set. All kernels agree bit for bit. */
#pragma once

#include "board/base/compiler.h"

enum {
    WIDTH_STEP = 32,         /* A hidden layer's width is a multiple of it. */
    HIDDEN_ONE = 255,        /* 1.0 in the hidden layer, and so where it clips. */
    MAX_OUTPUT_WEIGHT = 127, /* Times HIDDEN_ONE, it still fits 16 bits. */
    MAX_ROWS = 48
};

/* Rows of input weights to add to an accumulator, and to take from it. */
typedef struct Rows {
    const int16_t *added[MAX_ROWS], *removed[MAX_ROWS];
    int added_count, removed_count;
} Rows;

/* Arrays are aligned to 32 bytes, and sums wrap around. */
typedef struct Kernels {
    const char *name;

    /* out = in + added - removed. `out` may be `in`. */
    void (*update)(int16_t *out, const int16_t *in, const Rows *rows, int width);

    /* The sum of weight * clip(hidden)^2 over both halves; `weights` has the mover's first. */
    int32_t (*forward)(const int16_t *mover, const int16_t *opponent, const int16_t *weights,
                       int width);
} Kernels;

/* Each is NULL if this build or this processor cannot run it. */
const Kernels *kernels_scalar(void);
const Kernels *kernels_avx2(void);
const Kernels *kernels_neon(void);

/* The fastest that can run. */
const Kernels *kernels_best(void);
