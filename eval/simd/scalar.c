/* Plain C: the reference for the other kernels, and the fallback on any processor. */
#include <string.h>

#include "eval/simd/kernels.h"

static void update(int16_t *out, const int16_t *in, const Rows *rows, int width)
{
    if (out != in)
        memcpy(out, in, (size_t)width * sizeof *out);
    for (int row = 0; row < rows->added_count; row++) {
        const int16_t *weights = rows->added[row];

        for (int i = 0; i < width; i++)
            out[i] = (int16_t)(out[i] + weights[i]);
    }
    for (int row = 0; row < rows->removed_count; row++) {
        const int16_t *weights = rows->removed[row];

        for (int i = 0; i < width; i++)
            out[i] = (int16_t)(out[i] - weights[i]);
    }
}

static void sum_features(int16_t *sums, const int16_t *table, const uint16_t *features, int count,
                         int units)
{
    memset(sums, 0, 2 * (size_t)units * sizeof *sums);
    for (int n = 0; n < count; n++) {
        const int16_t *pairs = table + (ptrdiff_t)features[n] * units;

        for (int i = 0; i < units; i++) {
            sums[i] = (int16_t)(sums[i] + pair_own_weight(pairs[i]));
            sums[units + i] = (int16_t)(sums[units + i] + pair_enemy_weight(pairs[i]));
        }
    }
}

static uint32_t weigh(const int16_t *hidden, const int16_t *weights, int width)
{
    uint32_t sum = 0;

    for (int i = 0; i < width; i++) {
        int16_t clipped = (int16_t)int_clamp(hidden[i], 0, HIDDEN_ONE);

        sum += (uint32_t)((int16_t)(clipped * weights[i]) * clipped);
    }
    return sum;
}

static int32_t forward(Half mover, Half opponent, int units)
{
    return (int32_t)(weigh(mover.hidden, mover.weights, units) +
                     weigh(opponent.hidden, opponent.weights, units));
}

const Kernels *kernels_scalar(void)
{
    static const Kernels kernels = {"scalar", update, sum_features, forward};

    return &kernels;
}
