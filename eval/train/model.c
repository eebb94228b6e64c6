#include "eval/train/model.h"

#include <math.h>
#include <string.h>

#include "board/base/memory.h"

bool model_init(Model *model, NetworkShape shape, Error *error)
{
    if (!shape_check(shape, error))
        return false;

    size_t rows = shape_array_rows(shape);
    size_t factor_rows = (size_t)shape_tiles(shape) * NETWORK_INPUTS;
    FloatRow *block = memory_allocate_aligned((4 * rows + 2 * factor_rows) * sizeof *block);

    if (!block)
        return error_set(error, "out of memory");
    *model = (Model){.shape = shape,
                     .weights = block,
                     .average = block + rows,
                     .moments = {block + 2 * rows, block + 3 * rows},
                     .factor_moments = {block + 4 * rows, block + 4 * rows + factor_rows}};
    return true;
}

void model_release(Model *model)
{
    memory_free_aligned(model->weights);
    *model = (Model){0};
}

static void restart_average(Model *model)
{
    memcpy(model->average, model->weights, shape_array_rows(model->shape) * sizeof(FloatRow));
}

void model_randomize(Model *model, Random *random)
{
    NetworkShape shape = model->shape;

    for (int unit = 0; unit < shape.width; unit++) {
        float output = (float)(random_normal(random) / sqrt(shape.width));
        double spread = unit < shape.feature_units ? 0.005 : 0.02;

        for (int input = 0; input < NETWORK_INPUTS; input++) {
            float weight = (float)(spread * random_normal(random));

            for (int row = input; row < shape_bias_row(shape); row += NETWORK_INPUTS)
                *weight_at(model->weights, shape, row, unit) = weight;
        }
        *weight_at(model->weights, shape, shape_bias_row(shape), unit) = 0.2F;
        for (int row = shape_rows(shape); unit < shape.feature_units && row < shape_all_rows(shape);
             row++)
            *weight_at(model->weights, shape, row, unit) = (float)(spread * random_normal(random));

        /* Each unit starts by counting for its own side and against the other, in every bucket. */
        for (int row = shape_output_row(shape, 0); row < shape_rows(shape); row += 2) {
            *weight_at(model->weights, shape, row, unit) = output;
            *weight_at(model->weights, shape, row + 1, unit) = -output;
        }
    }
    restart_average(model);
}

static bool is_output_row(NetworkShape shape, int row)
{
    return row > shape_bias_row(shape) && row < shape_rows(shape);
}

static int units_in_row(NetworkShape shape, int row)
{
    return row < shape_rows(shape) ? shape.width : shape.feature_units;
}

static int weight_in(const Network *network, int row, int unit)
{
    int beyond = row - shape_rows(network->shape);

    if (beyond < 0)
        return network_row(network, row)[unit];

    int16_t pair = network_feature_row(network, beyond / 2)[unit];

    return beyond % 2 ? pair_enemy_weight(pair) : pair_own_weight(pair);
}

static float one_in_row(NetworkShape shape, int row)
{
    return is_output_row(shape, row) ? OUTPUT_ONE : HIDDEN_ONE;
}

static int output_bucket_ancestor(int bucket, NetworkShape shape, NetworkShape old)
{
    return (2 * bucket + 1) * old.output_buckets / shape.output_buckets / 2;
}

static int row_ancestor(int row, NetworkShape shape, NetworkShape old)
{
    int output = row - shape_output_row(shape, 0);

    if (row >= shape_rows(shape))
        return row - shape_rows(shape) + shape_rows(old);
    if (output >= 0)
        return shape_output_row(old, output_bucket_ancestor(output / 2, shape, old)) + output % 2;
    if (row == shape_bias_row(shape))
        return shape_bias_row(old);
    return king_bucket_ancestor(row / NETWORK_INPUTS, old.king_buckets) * NETWORK_INPUTS +
           row % NETWORK_INPUTS;
}

static bool may_grow(NetworkShape old, NetworkShape shape, Error *error)
{
    if (old.width > shape.width)
        return error_set(error, "the starting network is %d wide, so --width must be that or more",
                         old.width);
    if (old.king_buckets > shape.king_buckets)
        return error_set(
            error,
            "the starting network has %d king buckets, so --king-buckets must be that or more",
            old.king_buckets);
    return old.feature_units <= shape.feature_units ||
           error_set(
               error,
               "the starting network has %d feature units, so --feature-units must be that or more",
               old.feature_units);
}

/* Further feature units are new ones, as far as there is room. Negative for a new unit. */
static int unit_ancestor(int unit, NetworkShape shape, NetworkShape old)
{
    int inserted = int_min(shape.feature_units - old.feature_units, shape.width - old.width);

    if (unit < old.feature_units)
        return unit;
    return unit - inserted >= old.feature_units && unit - inserted < old.width ? unit - inserted
                                                                               : -1;
}

static void adopt_row(Model *model, const Network *network, int row)
{
    NetworkShape shape = model->shape;
    NetworkShape old = network->shape;
    int old_row = row_ancestor(row, shape, old);

    for (int unit = 0; unit < units_in_row(shape, row); unit++) {
        int ancestor = unit_ancestor(unit, shape, old);
        bool is_known = ancestor >= 0 && ancestor < units_in_row(old, old_row);
        float *weight = weight_at(model->weights, shape, row, unit);

        if (is_known)
            *weight =
                fmaxf(fminf((float)weight_in(network, old_row, ancestor) / one_in_row(shape, row),
                            WEIGHT_LIMIT),
                      -WEIGHT_LIMIT);
        else if (ancestor >= 0 || is_output_row(shape, row))
            *weight = 0;
        model->grown_tiles |= (uint64_t)!is_known << unit / TILE_UNITS;
    }
}

bool model_adopt(Model *model, const Network *network, Error *error)
{
    NetworkShape shape = model->shape;
    NetworkShape old = network->shape;

    if (!may_grow(old, shape, error))
        return false;
    for (int row = 0; row < shape_all_rows(shape); row++)
        adopt_row(model, network, row);
    for (int bucket = 0; bucket < shape.output_buckets; bucket++)
        model->weights[shape_output_biases(shape)][bucket] =
            (float)network->output_biases[output_bucket_ancestor(bucket, shape, old)] /
            (HIDDEN_ONE * OUTPUT_ONE);
    restart_average(model);
    return true;
}

static int feature_weight(float weight)
{
    return int_clamp((int)lrintf(weight * HIDDEN_ONE), -MAX_FEATURE_WEIGHT, MAX_FEATURE_WEIGHT);
}

Network *model_quantise(NetworkShape shape, FloatRow *array, Error *error)
{
    Network *network = network_create(shape, error);

    if (!network)
        return NULL;
    for (int feature = 0; feature < POSITIONAL_FEATURES; feature++) {
        for (int unit = 0; unit < shape.feature_units; unit++)
            network_feature_row(network, feature)[unit] = weight_pair(
                feature_weight(
                    *weight_at(array, shape, shape_feature_row(shape, feature, false), unit)),
                feature_weight(
                    *weight_at(array, shape, shape_feature_row(shape, feature, true), unit)));
    }
    for (int row = 0; row < shape_rows(shape); row++) {
        for (int unit = 0; unit < shape.width; unit++)
            network_row(network, row)[unit] =
                (int16_t)lrintf(*weight_at(array, shape, row, unit) * one_in_row(shape, row));
    }
    for (int bucket = 0; bucket < shape.output_buckets; bucket++)
        network->output_biases[bucket] =
            (int32_t)lrintf(array[shape_output_biases(shape)][bucket] * HIDDEN_ONE * OUTPUT_ONE);
    return network;
}
