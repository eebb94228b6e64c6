/* The network in floating point, with its optimiser's state. */
#pragma once

#include "board/base/random.h"
#include "eval/network.h"
#include "eval/simd/training_kernels.h"

#define WEIGHT_LIMIT ((float)MAX_OUTPUT_WEIGHT / OUTPUT_ONE)

/* One row of a network's weights, within one tile of its hidden units. */
typedef float FloatRow[TILE_UNITS];

static inline int shape_tiles(NetworkShape shape)
{
    return shape.width / TILE_UNITS;
}

/* A model's arrays hold all the rows of one tile after another, then a row of output biases. */
static inline size_t shape_tile_start(NetworkShape shape, int tile)
{
    return (size_t)tile * (size_t)shape_rows(shape);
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
