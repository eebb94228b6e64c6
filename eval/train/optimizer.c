#include "eval/train/optimizer.h"

#include <math.h>
#include <string.h>

#include "board/base/cpu.h"

#define BETA_1 0.9F
#define BETA_2 0.999F
#define EPSILON 1e-4F

/*
 * King buckets are factorised: they take one step together, on their summed gradient, and a smaller
 * one each. They are also pulled toward their mean, on which a rare input then falls back.
 */
#define BUCKET_RATE_SHARE 0.5F
#define BUCKET_PULL 0.05

/* Grown tiles keep their first rate for so many steps, and average over a fifth of their life. */
#define CATCH_UP_STEPS 400.0
#define CATCH_UP_SMOOTHING 2.0
#define CATCH_UP_AVERAGING 5.0

/* The slow pulls cost a pass over the weights each, so they are applied in larger doses. */
enum { STEPS_BETWEEN_PULLS = 16, INPUT_FLOATS = NETWORK_INPUTS * TILE_UNITS };

typedef struct Adam {
    float stride, shrink, limit;
} Adam;

static StepSettings settings_for_tile(const Model *model, StepSettings settings, int tile)
{
    double steps = (double)model->steps + 1;

    if (settings.catch_up_rate > 0 && model->grown_tiles >> tile & 1) {
        settings.rate =
            fmax(settings.rate, settings.catch_up_rate * fmin(CATCH_UP_STEPS / steps, 1));
        settings.smoothing =
            fmax(settings.smoothing, CATCH_UP_SMOOTHING * fmin(2 * CATCH_UP_STEPS / steps, 1));
        settings.averaging = fmax(settings.averaging, CATCH_UP_AVERAGING / steps);
    }
    return settings;
}

static Adam adam_for(const Model *model, const StepSettings *settings)
{
    /* Bias correction: both means start at zero, which makes them too small at first. */
    float steps = (float)(model->steps + 1);
    float rate = (float)settings->rate;

    return (Adam){rate * sqrtf(1 - powf(BETA_2, steps)) / (1 - powf(BETA_1, steps)),
                  1 - rate * (float)settings->decay, WEIGHT_LIMIT};
}

static Adam adam_for_features(const Model *model, StepSettings settings)
{
    settings.decay += settings.smoothing;

    Adam adam = adam_for(model, &settings);

    adam.limit = FEATURE_WEIGHT_LIMIT;
    return adam;
}

static ALWAYS_INLINE float adam_direction(float gradient, float *momentum, float *variance)
{
    /* The tiny terms keep idle weights' means out of the slow subnormal range. */
    *momentum = BETA_1 * *momentum + (1 - BETA_1) * gradient + 1e-20F;
    *variance = BETA_2 * *variance + (1 - BETA_2) * gradient * gradient + 1e-20F;
    return *momentum / (sqrtf(*variance) + EPSILON);
}

static ALWAYS_INLINE int16_t to_fixed(float weight)
{
    enum { MADE_POSITIVE = 4 * TRAINING_ONE }; /* So that truncation rounds. */

    return (int16_t)((int)(weight * TRAINING_ONE + (MADE_POSITIVE + 0.5F)) - MADE_POSITIVE);
}

static ALWAYS_INLINE float clipped(float weight, float limit)
{
    weight = weight < limit ? weight : limit;
    return weight > -limit ? weight : -limit;
}

/* `common` is a further step for each weight, or NULL. */
static ALWAYS_INLINE void step_rows(Model *model, Adam adam, size_t first, int rows,
                                    FloatRow *gradients, TileRow *fixed,
                                    const float *restrict common)
{
    float *restrict weights = (float *)(model->weights + first);
    float *restrict momentum = (float *)(model->moments.momentum + first);
    float *restrict variance = (float *)(model->moments.variance + first);
    float *restrict gradient = (float *)(gradients + first);

    for (int row = 0; row < rows; row++) {
#ifndef __clang__
#pragma GCC ivdep
#endif
        for (int i = row * TILE_UNITS; i < (row + 1) * TILE_UNITS; i++) {
            float step = adam.stride * adam_direction(gradient[i], &momentum[i], &variance[i]);

            weights[i] =
                clipped(weights[i] * adam.shrink - (common ? step + common[i] : step), adam.limit);
            gradient[i] = 0;
        }
        for (int i = 0; i < TILE_UNITS; i++)
            fixed[row].at[i] = to_fixed(weights[row * TILE_UNITS + i]);
    }
}

static ALWAYS_INLINE void sum_buckets(float *restrict sums, const FloatRow *rows, int king_buckets)
{
    memcpy(sums, rows, INPUT_FLOATS * sizeof *sums);
    for (int bucket = 1; bucket < king_buckets; bucket++) {
        const float *restrict terms = (const float *)(rows + bucket * NETWORK_INPUTS);

        for (int i = 0; i < INPUT_FLOATS; i++)
            sums[i] += terms[i];
    }
}

static ALWAYS_INLINE void step_king_buckets(Model *model, Adam adam, int tile, FloatRow *gradients,
                                            TileRow *fixed, float *restrict common)
{
    size_t first = shape_tile_start(model->shape, tile);
    float *restrict momentum = (float *)(model->factor_moments.momentum + tile * NETWORK_INPUTS);
    float *restrict variance = (float *)(model->factor_moments.variance + tile * NETWORK_INPUTS);

    sum_buckets(common, gradients + first, model->shape.king_buckets);
    for (int i = 0; i < INPUT_FLOATS; i++)
        common[i] = adam.stride * adam_direction(common[i], &momentum[i], &variance[i]);
    adam.stride *= BUCKET_RATE_SHARE;
    for (int bucket = 0; bucket < model->shape.king_buckets; bucket++, first += NETWORK_INPUTS)
        step_rows(model, adam, first, NETWORK_INPUTS, gradients, fixed + first, common);
}

static ALWAYS_INLINE void pull_toward(float *restrict values, const float *restrict goals,
                                      int count, float share)
{
    for (int i = 0; i < count; i++)
        values[i] += share * (goals[i] - values[i]);
}

static ALWAYS_INLINE void smooth(FloatRow *rows, int count, float share)
{
    for (int input = 0; input < count; input++) {
        Square square = input % SQUARES;
        Bitboard neighbours = king_attacks(square) & rook_pseudo_attacks(square);
        float *restrict weights = rows[input];

        /* Each pair is visited once, and what one of them gains the other loses. */
        for (neighbours &= ~(square_bit(square) - 1); neighbours;) {
            float *restrict beside = rows[input - square + bitboard_pop(&neighbours)];

            for (int i = 0; i < TILE_UNITS; i++) {
                float flow = share / 4 * (beside[i] - weights[i]);

                weights[i] += flow;
                beside[i] -= flow;
            }
        }
    }
}

static float dose(double share_per_step)
{
    return (float)fmin(share_per_step * STEPS_BETWEEN_PULLS, 1);
}

static bool pulls_are_due(const Model *model)
{
    return model->steps % STEPS_BETWEEN_PULLS == STEPS_BETWEEN_PULLS - 1;
}

static ALWAYS_INLINE void apply_pulls(Model *model, const StepSettings *settings, int tile,
                                      float *restrict scratch)
{
    NetworkShape shape = model->shape;
    size_t first = shape_tile_start(shape, tile);
    FloatRow *weights = model->weights + first;

    if (settings->smoothing > 0)
        smooth(weights, shape_bias_row(shape), dose(settings->rate * settings->smoothing));
    if (shape.king_buckets > 1) {
        sum_buckets(scratch, weights, shape.king_buckets);
        for (int i = 0; i < INPUT_FLOATS; i++)
            scratch[i] /= (float)shape.king_buckets;
        for (int bucket = 0; bucket < shape.king_buckets; bucket++)
            pull_toward((float *)(weights + bucket * NETWORK_INPUTS), scratch, INPUT_FLOATS,
                        dose(settings->rate * BUCKET_PULL));
    }
    if (settings->averaging > 0)
        pull_toward((float *)(model->average + first), (const float *)weights,
                    shape_tile_rows(shape, tile) * TILE_UNITS, dose(settings->averaging));
}

static ALWAYS_INLINE void step_tile(Model *model, const StepSettings *settings, int tile,
                                    FloatRow *gradients, TileRow *fixed, FloatRow *scratch)
{
    NetworkShape shape = model->shape;
    StepSettings own = settings_for_tile(model, *settings, tile);
    size_t first = shape_tile_start(shape, tile);
    size_t rest = first + (size_t)shape_bias_row(shape);

    /* Feature units catch up by their features; by the squares they would learn games by heart. */
    Adam for_squares = adam_for(model, tile < shape_feature_tiles(shape) ? settings : &own);

    if (pulls_are_due(model))
        apply_pulls(model, &own, tile, (float *)scratch);
    if (shape.king_buckets > 1)
        step_king_buckets(model, for_squares, tile, gradients, fixed, (float *)scratch);
    else
        step_rows(model, for_squares, first, NETWORK_INPUTS, gradients, fixed + first, NULL);
    step_rows(model, adam_for(model, &own), rest, shape_rows(shape) - shape_bias_row(shape),
              gradients, fixed + rest, NULL);
    if (tile < shape_feature_tiles(shape)) {
        size_t features = first + (size_t)shape_rows(shape);

        step_rows(model, adam_for_features(model, own), features, FEATURE_ROWS, gradients,
                  fixed + features, NULL);
    }
}

TARGET_AVX2 static void step_tile_with_avx2(Model *model, const StepSettings *settings, int tile,
                                            FloatRow *gradients, TileRow *fixed, FloatRow *scratch)
{
    step_tile(model, settings, tile, gradients, fixed, scratch);
}

void optimizer_step_tile(Model *model, const StepSettings *settings, int tile, FloatRow *gradients,
                         TileRow *fixed, FloatRow *scratch)
{
    if (cpu_has_avx2())
        step_tile_with_avx2(model, settings, tile, gradients, fixed, scratch);
    else
        step_tile(model, settings, tile, gradients, fixed, scratch);
}

void optimizer_step_output_biases(Model *model, const StepSettings *settings, FloatRow *gradients)
{
    size_t row = shape_output_biases(model->shape);
    TileRow unused;

    if (pulls_are_due(model))
        pull_toward(model->average[row], model->weights[row], TILE_UNITS,
                    dose(settings->averaging));
    step_rows(model, adam_for(model, settings), row, 1, gradients, &unused, NULL);
}

void optimizer_round_weights(const Model *model, TileRow *fixed)
{
    for (size_t row = 0; row < shape_output_biases(model->shape); row++) {
        for (int i = 0; i < TILE_UNITS; i++)
            fixed[row].at[i] = to_fixed(model->weights[row][i]);
    }
}
