#include "eval/train/gradient.h"

#include <math.h>

#include "board/base/cpu.h"

/* The compiler's own vectors: it lowers them to whatever the processor has. */
typedef float Lanes __attribute__((vector_size(32), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));

enum { LANES = 8, TILE = NETWORK_WIDTH_STEP / LANES };

/* One example on its way through the model. */
typedef struct Pass {
    Lanes hidden[COLORS][NETWORK_MAX_WIDTH / LANES]; /* Clipped, but not yet squared. */
    int inputs[COLORS][2 * MAX_MEN];
    int men, bucket;
} Pass;

/* Takes a tile of units at a time, so that their sums stay in registers across all the men. */
static ALWAYS_INLINE void compute_hidden(const Model *model, Pass *pass, Color viewer)
{
    const Lanes *weights = (const Lanes *)model->weights;
    const Lanes one = {1, 1, 1, 1, 1, 1, 1, 1};
    ptrdiff_t row = model->shape.width / LANES;

    for (ptrdiff_t at = 0; at < row; at += TILE) {
        Lanes sums[TILE];

        for (int i = 0; i < TILE; i++)
            sums[i] = weights[NETWORK_INPUTS * row + at + i];
        for (int man = 0; man < pass->men; man++) {
            for (int i = 0; i < TILE; i++)
                sums[i] += weights[pass->inputs[viewer][man] * row + at + i];
        }
        for (int i = 0; i < TILE; i++) {
            Mask above = sums[i] > one;

            pass->hidden[viewer][at + i] =
                (Lanes)(((Mask)sums[i] & (sums[i] > 0) & ~above) | ((Mask)one & above));
        }
    }
}

/* Returns the logit. */
static ALWAYS_INLINE float forward(const Model *model, const Example *example, Pass *pass)
{
    pass->men = example_inputs(example, pass->inputs);
    pass->bucket = network_bucket(pass->men, model->shape.buckets);

    const Lanes *output =
        (const Lanes *)(model->weights + shape_output_weights(model->shape, pass->bucket));
    float logit = model->weights[shape_output_biases(model->shape) + (size_t)pass->bucket];
    Lanes sums = {0};

    for (Color viewer = WHITE; viewer < COLORS; viewer++) {
        compute_hidden(model, pass, viewer);
        for (int i = 0; i < model->shape.width / LANES; i++)
            sums += pass->hidden[viewer][i] * pass->hidden[viewer][i] * *output++;
    }
    for (int i = 0; i < LANES; i++)
        logit += sums[i];
    return logit;
}

/* `slope` is the loss's derivative by the logit. */
static ALWAYS_INLINE void backward(const Model *model, const Pass *pass, Color viewer, float slope,
                                   float *gradient)
{
    ptrdiff_t row = model->shape.width / LANES;
    ptrdiff_t output_at =
        (ptrdiff_t)shape_output_weights(model->shape, pass->bucket) / LANES + viewer * row;
    const Lanes *weights = (const Lanes *)model->weights;
    Lanes *gradients = (Lanes *)gradient;

    for (ptrdiff_t at = 0; at < row; at += TILE) {
        Lanes slopes[TILE];

        for (int i = 0; i < TILE; i++) {
            Lanes unit = pass->hidden[viewer][at + i];

            slopes[i] =
                (Lanes)((Mask)(2 * slope * unit * weights[output_at + at + i]) & (unit < 1));
            gradients[output_at + at + i] += slope * unit * unit;
            gradients[NETWORK_INPUTS * row + at + i] += slopes[i];
        }
        for (int man = 0, men = pass->men; man < men; man++) {
            Lanes *target = &gradients[pass->inputs[viewer][man] * row + at];

            for (int i = 0; i < TILE; i++)
                target[i] += slopes[i];
        }
    }
}

static inline float logistic(float logit)
{
    return 1 / (1 + expf(-logit));
}

static ALWAYS_INLINE double accumulate(const Model *shared, const Example *examples, size_t count,
                                       float result_share, float *gradient)
{
    const Model model = *shared; /* A copy, which writing gradients provably leaves alone. */
    double loss = 0;
    Pass pass;

    for (const Example *example = examples; example < examples + count; example++) {
        float target = result_share * (float)example->half_points / 2 +
                       (1 - result_share) * (float)example->outlook / UINT16_MAX;
        float predicted = logistic(forward(&model, example, &pass));
        float slope = 2 * (predicted - target) * predicted * (1 - predicted);

        loss += (predicted - target) * (predicted - target);
        if (gradient) {
            gradient[shape_output_biases(model.shape) + (size_t)pass.bucket] += slope;
            for (Color viewer = WHITE; viewer < COLORS; viewer++)
                backward(&model, &pass, viewer, slope, gradient);
        }
    }
    return loss;
}

TARGET_AVX2 static double accumulate_with_avx2(const Model *model, const Example *examples,
                                               size_t count, float result_share, float *gradient)
{
    return accumulate(model, examples, count, result_share, gradient);
}

double gradient_accumulate(const Model *model, const Example *examples, size_t count,
                           float result_share, float *gradient)
{
    if (cpu_has_avx2())
        return accumulate_with_avx2(model, examples, count, result_share, gradient);
    return accumulate(model, examples, count, result_share, gradient);
}

double gradient_predict(const Model *model, const Example *example)
{
    Pass pass;

    return (double)forward(model, example, &pass) * SCORE_PER_LOGIT;
}
