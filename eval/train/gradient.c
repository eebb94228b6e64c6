/*
 * The weights of a wide model do not fit the cache, but those of one tile of its units do. So a
 * group of examples passes through one tile after another, first forward and then back.
 */
#include "eval/train/gradient.h"

#include <math.h>

#include "board/base/cpu.h"
#include "board/base/memory.h"

/* The compiler's own vectors: it lowers them to whatever the processor has. */
typedef float Lanes __attribute__((vector_size(32), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));

enum { LANES = 8, TILE = TILE_UNITS / LANES, GROUP = 1024 };

typedef struct Tile {
    Lanes at[TILE];
} Tile;

/* One example on its way through the model. */
typedef struct Pass {
    Lanes output; /* The logit, but for its bias, is the sum of these lanes. */
    uint16_t inputs[2 * MAX_MEN][COLORS];
    int men, bucket;
    float target;
    float slope; /* The loss's derivative by the logit. */
} Pass;

struct Workspace {
    Pass passes[GROUP];
    Tile hidden[NETWORK_MAX_WIDTH / TILE_UNITS][GROUP][COLORS]; /* Clipped, not yet squared. */
    int count;
};

Workspace *workspace_create(void)
{
    return memory_allocate_aligned(sizeof(Workspace));
}

void workspace_destroy(Workspace *workspace)
{
    memory_free_aligned(workspace);
}

/* In order of their number of men, which makes the loops over the men predictable. */
static ALWAYS_INLINE void line_up(Workspace *workspace, Shape shape, const Example *examples,
                                  int count, float result_share)
{
    int places[2 * MAX_MEN + 2] = {0};

    for (int i = 0; i < count; i++)
        places[bitboard_count(examples[i].occupied) + 1]++;
    for (int men = 1; men <= 2 * MAX_MEN; men++)
        places[men] += places[men - 1];
    for (const Example *example = examples; example < examples + count; example++) {
        Pass *pass = &workspace->passes[places[bitboard_count(example->occupied)]++];

        pass->output = (Lanes){0};
        pass->men = example_inputs(example, pass->inputs);
        pass->bucket = network_bucket(pass->men, shape.buckets);
        pass->target = result_share * (float)example->half_points / 2 +
                       (1 - result_share) * (float)example->outlook / UINT16_MAX;
    }
    workspace->count = count;
}

static inline size_t output_tile(Shape shape, const Pass *pass, Color viewer, int tile)
{
    return (shape_output_weights(shape, pass->bucket) + (size_t)(viewer * shape.width)) /
               TILE_UNITS +
           (size_t)tile;
}

static ALWAYS_INLINE void forward(const Model *model, int tile, Pass *pass, Tile hidden[COLORS])
{
    const Tile *weights = (const Tile *)model->weights;
    const Tile *rows = weights + tile * TILE_ROWS;
    const Lanes one = {1, 1, 1, 1, 1, 1, 1, 1};
    Lanes sums[COLORS * TILE];
    Lanes output = pass->output;

    for (int i = 0; i < COLORS * TILE; i++)
        sums[i] = rows[NETWORK_INPUTS].at[i % TILE];
    for (int man = 0; man < pass->men; man++) {
        for (int i = 0; i < COLORS * TILE; i++)
            sums[i] += rows[pass->inputs[man][i / TILE]].at[i % TILE];
    }
    for (int i = 0; i < COLORS * TILE; i++) {
        Color viewer = i / TILE;
        Mask above = sums[i] > one;
        Lanes unit = (Lanes)(((Mask)sums[i] & (sums[i] > 0) & ~above) | ((Mask)one & above));

        hidden[viewer].at[i % TILE] = unit;
        output += unit * unit * weights[output_tile(model->shape, pass, viewer, tile)].at[i % TILE];
    }
    pass->output = output;
}

static ALWAYS_INLINE void backward(const Model *model, int tile, const Pass *pass, Color viewer,
                                   const Tile *hidden, Tile *gradient)
{
    size_t output = output_tile(model->shape, pass, viewer, tile);
    const Tile *weights = (const Tile *)model->weights;
    Tile *rows = gradient + tile * TILE_ROWS;
    float slope = pass->slope;
    Lanes slopes[TILE];

    for (int i = 0; i < TILE; i++) {
        Lanes unit = hidden->at[i];

        slopes[i] = (Lanes)((Mask)(2 * slope * unit * weights[output].at[i]) & (unit < 1));
        gradient[output].at[i] += slope * unit * unit;
        rows[NETWORK_INPUTS].at[i] += slopes[i];
    }
    for (int man = 0, men = pass->men; man < men; man++) {
        Tile *row = &rows[pass->inputs[man][viewer]];

        for (int i = 0; i < TILE; i++)
            row->at[i] += slopes[i];
    }
}

static ALWAYS_INLINE void forward_all(const Model *model, Workspace *workspace)
{
    for (int tile = 0; tile < model->shape.width / TILE_UNITS; tile++) {
        for (int i = 0; i < workspace->count; i++)
            forward(model, tile, &workspace->passes[i], workspace->hidden[tile][i]);
    }
}

static ALWAYS_INLINE void backward_all(const Model *model, const Workspace *workspace,
                                       float *gradient)
{
    const Pass *passes = workspace->passes;

    for (int i = 0; i < workspace->count; i++)
        gradient[shape_output_biases(model->shape) + (size_t)passes[i].bucket] += passes[i].slope;
    for (int tile = 0; tile < model->shape.width / TILE_UNITS; tile++) {
        for (int i = 0; i < workspace->count; i++) {
            for (Color viewer = WHITE; viewer < COLORS; viewer++)
                backward(model, tile, &passes[i], viewer, &workspace->hidden[tile][i][viewer],
                         (Tile *)gradient);
        }
    }
}

static ALWAYS_INLINE float logit_of(const Model *model, const Pass *pass)
{
    float logit = model->weights[shape_output_biases(model->shape) + (size_t)pass->bucket];

    for (int i = 0; i < LANES; i++)
        logit += pass->output[i];
    return logit;
}

/* Sets each pass's slope, and returns the summed loss. */
static ALWAYS_INLINE double judge_all(const Model *model, Workspace *workspace)
{
    double loss = 0;

    for (Pass *pass = workspace->passes; pass < workspace->passes + workspace->count; pass++) {
        float predicted = 1 / (1 + expf(-logit_of(model, pass)));
        float miss = predicted - pass->target;

        pass->slope = 2 * miss * predicted * (1 - predicted);
        loss += miss * miss;
    }
    return loss;
}

static ALWAYS_INLINE double accumulate(const Model *shared, Workspace *workspace,
                                       const Example *examples, size_t count, float result_share,
                                       float *gradient)
{
    const Model model = *shared; /* A copy, which writing gradients provably leaves alone. */
    double loss = 0;

    for (size_t at = 0; at < count; at += GROUP) {
        line_up(workspace, model.shape, examples + at, (int)int64_min((int64_t)(count - at), GROUP),
                result_share);
        forward_all(&model, workspace);
        loss += judge_all(&model, workspace);
        if (gradient)
            backward_all(&model, workspace, gradient);
    }
    return loss;
}

TARGET_AVX2 static double accumulate_with_avx2(const Model *model, Workspace *workspace,
                                               const Example *examples, size_t count,
                                               float result_share, float *gradient)
{
    return accumulate(model, workspace, examples, count, result_share, gradient);
}

double gradient_accumulate(const Model *model, Workspace *workspace, const Example *examples,
                           size_t count, float result_share, float *gradient)
{
    if (cpu_has_avx2())
        return accumulate_with_avx2(model, workspace, examples, count, result_share, gradient);
    return accumulate(model, workspace, examples, count, result_share, gradient);
}

double gradient_predict(const Model *model, Workspace *workspace, const Example *example)
{
    line_up(workspace, model->shape, example, 1, 0);
    forward_all(model, workspace);
    return (double)logit_of(model, workspace->passes) * SCORE_PER_LOGIT;
}
