#include "eval/train/model.h"

#include <math.h>
#include <string.h>

#include "board/base/memory.h"

#define WEIGHT_LIMIT ((float)MAX_OUTPUT_WEIGHT / OUTPUT_ONE)
#define MOMENTUM_KEPT 0.9F
#define VARIANCE_KEPT 0.999F

bool model_init(Model *model, Shape shape, Random *random, Error *error)
{
    Network *trial = network_create(shape.width, shape.buckets, error); /* It checks the shape. */
    size_t size = shape_size(shape);

    if (!trial)
        return false;
    network_destroy(trial);

    float *block = memory_allocate_aligned(3 * size * sizeof *block);

    if (!block)
        return error_set(error, "out of memory");
    *model = (Model){shape, block, block + size, block + 2 * size, 0};
    for (size_t i = 0; i < shape_hidden_biases(shape); i++)
        block[shape_place(shape, i)] = (float)(0.02 * random_normal(random));
    for (size_t i = shape_hidden_biases(shape); i < shape_output_weights(shape, 0); i++)
        block[shape_place(shape, i)] = 0.2F;

    /* Each unit starts by counting for its own side and against the other, in every bucket. */
    for (size_t unit = 0; unit < (size_t)shape.width; unit++) {
        float weight = (float)(random_normal(random) / sqrt(shape.width));

        for (int bucket = 0; bucket < shape.buckets; bucket++) {
            block[shape_output_weights(shape, bucket) + unit] = weight;
            block[shape_output_weights(shape, bucket) + (size_t)shape.width + unit] = -weight;
        }
    }
    return true;
}

void model_release(Model *model)
{
    memory_free_aligned(model->weights);
    *model = (Model){0};
}

static void copy_row(float *row, const int16_t *source, int count, float one)
{
    for (int i = 0; i < count; i++)
        row[i] = (float)source[i] / one;
}

bool model_adopt(Model *model, const Network *network, Error *error)
{
    Shape shape = model->shape;
    ptrdiff_t width = shape.width;
    ptrdiff_t old_width = network->width;

    if (old_width > width)
        return error_set(error, "the starting network is %d wide, so --width must be that or more",
                         network->width);

    for (int row = 0; row < TILE_ROWS; row++) {
        for (int unit = 0; unit < old_width; unit += TILE_UNITS)
            copy_row(model->weights + shape_place(shape, (size_t)(row * width + unit)),
                     network->input_weights + row * old_width + unit, TILE_UNITS, HIDDEN_ONE);
    }
    for (int bucket = 0; bucket < shape.buckets; bucket++) {
        int old_bucket = (2 * bucket + 1) * network->buckets / (2 * shape.buckets);
        float *output = model->weights + shape_output_weights(shape, bucket);

        memset(output, 0, 2 * (size_t)width * sizeof *output);
        for (int half = 0; half < 2; half++)
            copy_row(output + half * width,
                     network->output_weights + (2 * old_bucket + half) * old_width, network->width,
                     OUTPUT_ONE);
        model->weights[shape_output_biases(shape) + (size_t)bucket] =
            (float)network->output_biases[old_bucket] / (HIDDEN_ONE * OUTPUT_ONE);
    }
    return true;
}

Network *model_quantise(const Model *model, Error *error)
{
    Shape shape = model->shape;
    Network *network = network_create(shape.width, shape.buckets, error);

    if (!network)
        return NULL;
    for (size_t i = 0; i < shape_output_biases(shape); i++) {
        float one = i < shape_output_weights(shape, 0) ? HIDDEN_ONE : OUTPUT_ONE;

        network->input_weights[i] = (int16_t)lroundf(model->weights[shape_place(shape, i)] * one);
    }
    for (size_t bucket = 0; bucket < (size_t)shape.buckets; bucket++)
        network->output_biases[bucket] = (int32_t)lroundf(
            model->weights[shape_output_biases(shape) + bucket] * HIDDEN_ONE * OUTPUT_ONE);
    return network;
}

void model_step(Model *model, const float *gradient, size_t first, size_t end, float rate,
                float decay)
{
    /* Both means start at zero, which makes them too small at first. */
    float steps = (float)(model->steps + 1);
    float stride = rate * sqrtf(1 - powf(VARIANCE_KEPT, steps)) / (1 - powf(MOMENTUM_KEPT, steps));
    float shrink = 1 - rate * decay;
    float *restrict weights = model->weights;
    float *restrict momentum = model->momentum;
    float *restrict variance = model->variance;

    for (size_t i = first; i < end; i++) {
        /* The tiny terms keep idle weights' means out of the slow subnormal range. */
        momentum[i] = MOMENTUM_KEPT * momentum[i] + (1 - MOMENTUM_KEPT) * gradient[i] + 1e-20F;
        variance[i] =
            VARIANCE_KEPT * variance[i] + (1 - VARIANCE_KEPT) * gradient[i] * gradient[i] + 1e-20F;

        float weight = weights[i] * shrink - stride * momentum[i] / (sqrtf(variance[i]) + 1e-4F);

        weights[i] = weight > WEIGHT_LIMIT    ? WEIGHT_LIMIT
                     : weight < -WEIGHT_LIMIT ? -WEIGHT_LIMIT
                                              : weight;
    }
}

static void smooth_tile(float *tile, float share)
{
    for (int input = 0; input < NETWORK_INPUTS; input++) {
        Square square = input % SQUARES;
        Bitboard neighbours = king_attacks(square) & straights_from(square);
        float *restrict weights = tile + input * TILE_UNITS;

        /* Each pair is visited once, and what one of them gains the other loses. */
        for (neighbours &= ~(square_bit(square) - 1); neighbours;) {
            float *restrict beside =
                tile + (input - square + bitboard_pop(&neighbours)) * TILE_UNITS;

            for (int i = 0; i < TILE_UNITS; i++) {
                float flow = share / 4 * (beside[i] - weights[i]);

                weights[i] += flow;
                beside[i] -= flow;
            }
        }
    }
}

void model_smooth(Model *model, float share)
{
    for (int unit = 0; unit < model->shape.width; unit += TILE_UNITS)
        smooth_tile(model->weights + unit * TILE_ROWS, share);
}
