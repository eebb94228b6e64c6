/* Examples as the training kernels read them: a sparse matrix of inputs, and its transpose. */
#pragma once

#include "eval/train/example.h"
#include "eval/train/model.h"

enum {
    SPARSE_BATCH_SIZE = 2048, /* One tile's activations for so many fit the second cache. */
    PADDING_USER = 2 * SPARSE_BATCH_SIZE, /* Fills chunks; this row of activations must be zero. */
    MAX_TILE_ROWS = NETWORK_MAX_KING_BUCKETS * NETWORK_INPUTS + 1 + 2 * NETWORK_MAX_OUTPUT_BUCKETS +
                    FEATURE_ROWS,
    MAX_ACTIVE_ROWS = 2 * MAX_SIDE_PIECES + 1 + 2 * MAX_SIDE_FEATURES,
    MAX_BATCH_ROWS = SPARSE_BATCH_SIZE * MAX_ACTIVE_ROWS
};

typedef struct SparseMatrix {
    ActiveRows positions[SPARSE_BATCH_SIZE];
    int use_count;
    RowUses uses[MAX_TILE_ROWS];
    uint16_t users[2 * MAX_BATCH_ROWS + MAX_TILE_ROWS * (CHUNK - 1)];
} SparseMatrix;

typedef struct SparseBatch {
    int count;
    float targets[SPARSE_BATCH_SIZE];
    SparseMatrix plain;
    SparseMatrix with_features;       /* Filled only for a shape that has feature units. */
    uint16_t rows[MAX_BATCH_ROWS][2]; /* What the positions of both point into. */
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
