/* The network in floating point, as it is trained. */
#pragma once

#include "eval/network.h"
#include "eval/train/dataset.h"

typedef struct Shape {
    int width, buckets;
} Shape;

/* Each tile of hidden units has a row of weights for each input, and a last row of biases. */
enum { TILE_UNITS = NETWORK_WIDTH_STEP, TILE_ROWS = NETWORK_INPUTS + 1 };

/* Where the parts begin among a network's weights. */
static inline size_t shape_hidden_biases(Shape shape)
{
    return (size_t)NETWORK_INPUTS * (size_t)shape.width;
}

static inline size_t shape_output_weights(Shape shape, int bucket)
{
    return shape_hidden_biases(shape) + (size_t)shape.width * (size_t)(1 + 2 * bucket);
}

static inline size_t shape_output_biases(Shape shape)
{
    return shape_output_weights(shape, shape.buckets);
}

static inline size_t shape_size(Shape shape)
{
    return shape_output_biases(shape) + NETWORK_MAX_BUCKETS;
}

/*
 * Weights, gradients and the optimiser's moments are flat arrays in a network's order, except that
 * the hidden layer lies tile by tile. This is the place in them of a network's weight `index`.
 */
static inline size_t shape_place(Shape shape, size_t index)
{
    size_t row = index / (size_t)shape.width;
    size_t unit = index % (size_t)shape.width;

    return row >= TILE_ROWS
               ? index
               : (unit / TILE_UNITS * TILE_ROWS + row) * TILE_UNITS + unit % TILE_UNITS;
}

typedef struct Model {
    Shape shape;
    float *weights;
    float *momentum, *variance; /* Adam's running means of the gradient and of its square. */
    int64_t steps;
} Model;

/* With small random weights. */
bool model_init(Model *model, Shape shape, Random *random, Error *error);
void model_release(Model *model);

/*
 * Starts from a trained network that is no wider than the model. Further hidden units begin
 * silent, and each bucket begins as the network's own for that many men.
 */
bool model_adopt(Model *model, const Network *network, Error *error);

/* Rounds the weights for the engine. */
Network *model_quantise(const Model *model, Error *error);

/* One step of AdamW on weights `first` to `end` - 1; the caller then counts it in `steps`. */
void model_step(Model *model, const float *gradient, size_t first, size_t end, float rate,
                float decay);

/*
 * Moves each input weight `share` of the way to the mean of the same piece on the neighbouring
 * squares. Like weight decay it stops the model from learning games by heart, but what it falls
 * back on for a rare square is the piece's worth nearby, rather than nothing.
 */
void model_smooth(Model *model, float share);
