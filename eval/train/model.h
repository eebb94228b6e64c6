/* The network in floating point, with its optimiser's state. */
#pragma once

#include "board/base/random.h"
#include "eval/network.h"
#include "eval/simd/training_kernels.h"

#define WEIGHT_LIMIT ((float)MAX_OUTPUT_WEIGHT / OUTPUT_ONE)
#define FEATURE_WEIGHT_LIMIT ((float)MAX_FEATURE_WEIGHT / HIDDEN_ONE)

/* One row of a network's weights, within one tile of its hidden units. */
typedef float FloatRow[TILE_UNITS];

static inline int shape_tiles(NetworkShape shape)
{
    return shape.width / TILE_UNITS;
}

/* A model has two further rows for each feature: as its owner sees it, and as the enemy does. */
enum { FEATURE_ROWS = 2 * POSITIONAL_FEATURES };

static inline int shape_feature_row(NetworkShape shape, int feature, bool is_enemy)
{
    return shape_rows(shape) + 2 * feature + is_enemy;
}

static inline int shape_all_rows(NetworkShape shape)
{
    return shape_rows(shape) + FEATURE_ROWS;
}

/* The first tiles take the positional features, and so have the rows for them. */
static inline int shape_feature_tiles(NetworkShape shape)
{
    return shape.feature_units / TILE_UNITS;
}

static inline int shape_tile_rows(NetworkShape shape, int tile)
{
    return tile < shape_feature_tiles(shape) ? shape_all_rows(shape) : shape_rows(shape);
}

/* A model's arrays hold all the rows of one tile after another, then a row of output biases. */
static inline size_t shape_tile_start(NetworkShape shape, int tile)
{
    return (size_t)tile * (size_t)shape_rows(shape) +
           (size_t)int_min(tile, shape_feature_tiles(shape)) * FEATURE_ROWS;
}

static inline size_t shape_output_biases(NetworkShape shape)
{
    return shape_tile_start(shape, shape_tiles(shape));
}

static inline size_t shape_array_rows(NetworkShape shape)
{
    return shape_output_biases(shape) + 1;
}

static inline float *weight_at(FloatRow *array, NetworkShape shape, int row, int unit)
{
    return &array[shape_tile_start(shape, unit / TILE_UNITS) + (size_t)row][unit % TILE_UNITS];
}

/* Adam's running means of a gradient and of its square. */
typedef struct Moments {
    FloatRow *momentum, *variance;
} Moments;

typedef struct Model {
    NetworkShape shape;
    FloatRow *weights;
    FloatRow *average; /* An exponential moving average of the weights. */
    Moments moments;
    Moments factor_moments; /* For what all king buckets learn together: [tile][input]. */
    int64_t steps;
    uint64_t grown_tiles; /* A bit for each tile that model_adopt() had no full weights for. */
} Model;

/* All zeros. */
bool model_init(Model *model, NetworkShape shape, Error *error);
void model_release(Model *model);

/* Small random weights, and an average that equals them. */
void model_randomize(Model *model, Random *random);

/*
 * Takes over the weights of a network that is no larger in any way, and so its scores: further
 * hidden units keep their inputs but begin silent, and further buckets begin as copies.
 */
bool model_adopt(Model *model, const Network *network, Error *error);

/* Rounds a model's weights or their average for the engine. */
Network *model_quantise(NetworkShape shape, FloatRow *array, Error *error);
