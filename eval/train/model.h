/* The network in floating point, as it is trained. */
#pragma once

#include "eval/network.h"
#include "eval/train/dataset.h"

typedef struct Shape {
    int width, buckets;
} Shape;

/* Weights, gradients and the optimiser's moments are all flat arrays laid out like this. */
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
