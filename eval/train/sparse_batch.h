/* Examples as the training kernels read them: a sparse matrix of inputs, and its transpose. */
#pragma once

#include "eval/network.h"
#include "eval/simd/training_kernels.h"
#include "eval/train/example.h"

enum {
    SPARSE_BATCH_SIZE = 2048, /* One tile's activations for so many fit the second cache. */
    PADDING_USER = 2 * SPARSE_BATCH_SIZE, /* Fills chunks; this row of activations must be zero. */
    MAX_INPUT_ROWS = NETWORK_MAX_KING_BUCKETS * NETWORK_INPUTS + 1
};

typedef struct SparseBatch {
    int count, use_count;
    ActiveRows positions[SPARSE_BATCH_SIZE];
    float targets[SPARSE_BATCH_SIZE];
    RowUses uses[MAX_INPUT_ROWS];
    uint16_t users[2 * SPARSE_BATCH_SIZE * MAX_ACTIVE_ROWS + MAX_INPUT_ROWS * (CHUNK - 1)];
} SparseBatch;

/*
 * Copies examples in order of their king buckets, so that a sparse batch uses few of them, and then
 * of their number of pieces, which makes the loops over those predictable.
 */
void examples_sort_for_training(Example *out, const Example *examples, int count,
                                NetworkShape shape);

/* The target blends an example's TD return with the game's result, which has `result_share`. */
void sparse_batch_fill(SparseBatch *batch, const Example *examples, int count, NetworkShape shape,
                       float result_share);
