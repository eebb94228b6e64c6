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

static uint32_t weigh(const int16_t *hidden, const int16_t *weights, int width)
{
    uint32_t sum = 0;

    for (int i = 0; i < width; i++) {
        int16_t clipped = (int16_t)int_clamp(hidden[i], 0, HIDDEN_ONE);

        sum += (uint32_t)((int16_t)(clipped * weights[i]) * clipped);
    }
    return sum;
}

static int32_t forward(const int16_t *mover, const int16_t *opponent, const int16_t *weights,
                       int width)
{
    return (int32_t)(weigh(mover, weights, width) + weigh(opponent, weights + width, width));
}

const Kernels *kernels_scalar(void)
{
    static const Kernels kernels = {"scalar", update, forward};

    return &kernels;
}
