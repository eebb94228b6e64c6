/* The network's arithmetic, once for each instruction set. All kernels agree bit for bit. */
#pragma once

#include "board/base/compiler.h"

enum {
    WIDTH_STEP = 32,         /* A hidden layer's width is a multiple of it. */
    HIDDEN_ONE = 255,        /* 1.0 in the hidden layer, and so where it clips. */
    MAX_OUTPUT_WEIGHT = 127, /* Times HIDDEN_ONE, it still fits 16 bits. */
    MAX_FEATURE_WEIGHT = 127,
    MAX_ROWS = 48
};

/* A feature's weights for its owner and for the enemy share 16 bits, which halves the reading. */
static inline int16_t weight_pair(int own, int enemy)
{
    return (int16_t)(256 * own + enemy);
}

static inline int pair_own_weight(int16_t pair)
{
    return (pair + 128) >> 8;
}

static inline int pair_enemy_weight(int16_t pair)
{
    return pair - 256 * pair_own_weight(pair);
}

/* Hidden units as one side sees them, and their output weights. */
typedef struct Half {
    const int16_t *hidden, *weights;
} Half;

/* Rows of input weights to add to an accumulator, and to take from it. */
typedef struct Rows {
    const int16_t *added[MAX_ROWS], *removed[MAX_ROWS];
    int added_count, removed_count;
} Rows;

/* The same by reference, so that a kernel can fix the counts. */
typedef struct RowLists {
    const int16_t *const *added, *const *removed;
    int added_count, removed_count;
} RowLists;

typedef void ApplyRows(int16_t *out, const int16_t *in, RowLists rows, int width);

/* Gives an inlined `apply` a copy of its own for a quiet move, and one for a capture. */
static ALWAYS_INLINE void apply_with_fixed_counts(ApplyRows *apply, int16_t *out, const int16_t *in,
                                                  const Rows *rows, int width)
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

/* Arrays are aligned to 64 bytes, and sums wrap around. */
typedef struct Kernels {
    const char *name;

    /* out = in + added - removed. `out` may be `in`. */
    void (*update)(int16_t *out, const int16_t *in, const Rows *rows, int width);

    /* `table` has `units` weight pairs for each feature. Gives the own sums, then the enemy's. */
    void (*sum_features)(int16_t *sums, const int16_t *table, const uint16_t *features, int count,
                         int units);

    /* The sum of weight * clip(hidden)^2 over both halves. */
    int32_t (*forward)(Half mover, Half opponent, int units);
} Kernels;

/* Each is NULL if this build or this processor cannot run it. */
const Kernels *kernels_scalar(void);
const Kernels *kernels_avx2(void);
const Kernels *kernels_avx512(void);
const Kernels *kernels_neon(void);

/* The fastest that can run. */
const Kernels *kernels_best(void);
