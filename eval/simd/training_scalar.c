/* Plain C: the reference for the other training kernels, and the fallback on any processor. */
#include "eval/simd/training_kernels.h"

static int16_t multiply(int16_t a, int16_t b)
{
    return (int16_t)(((a * b >> 14) + 1) >> 1);
}

static void forward(const TileRow *weights, const TileRow *output_weights,
                    const ActiveRows *positions, int count, TileRow *hidden, int32_t *sums)
{
    for (int half = 0; half < 2 * count; half++) {
        const ActiveRows *active = &positions[half / 2];
        const TileRow *output = &output_weights[active->output + half % 2];
        uint32_t sum = (uint32_t)sums[half / 2];
        TileRow units = {0};

        for (int n = 0; n < active->count; n++) {
            for (int i = 0; i < TILE_UNITS; i++)
                units.at[i] = (int16_t)(units.at[i] + weights[active->rows[n][half % 2]].at[i]);
        }
        for (int i = 0; i < TILE_UNITS; i++) {
            units.at[i] = (int16_t)(int_clamp(units.at[i], 0, TRAINING_ONE) << ACTIVATION_SHIFT);
            sum += (uint32_t)(multiply(units.at[i], units.at[i]) * output->at[i]);
        }
        hidden[half] = units;
        sums[half / 2] = (int32_t)sum;
    }
}

static void backward(const TileRow *output_weights, const ActiveRows *positions, int count,
                     const int16_t *errors, TileRow *hidden,
                     int32_t (*output_gradients)[TILE_UNITS])
{
    for (int half = 0; half < 2 * count; half++) {
        int output = positions[half / 2].output + half % 2;
        TileRow units = hidden[half];

        for (int i = 0; i < TILE_UNITS; i++) {
            int16_t product = multiply(units.at[i], errors[half / 2]);

            output_gradients[output][i] += multiply(product, units.at[i]);
            units.at[i] = (int16_t)((units.at[i] < ACTIVATION_ONE) *
                                    multiply(product, output_weights[output].at[i]));
        }
        hidden[half] = units;
    }
}

static void gather(const TileRow *hidden, const RowUses *uses, int count, const uint16_t *users,
                   const float scales[TILE_UNITS], float (*gradients)[TILE_UNITS])
{
    for (const RowUses *use = uses; use < uses + count; use++) {
        int32_t sums[TILE_UNITS] = {0};

        for (int n = 0; n < use->chunks * CHUNK; n++, users++) {
            for (int i = 0; i < TILE_UNITS; i++)
                sums[i] += hidden[*users].at[i];
        }
        for (int i = 0; i < TILE_UNITS; i++)
            gradients[use->row][i] += (float)sums[i] * scales[i];
    }
}

const TrainingKernels *training_kernels_scalar(void)
{
    static const TrainingKernels kernels = {forward, backward, gather};

    return &kernels;
}
