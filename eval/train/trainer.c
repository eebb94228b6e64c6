#include "eval/train/trainer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/memory.h"
#include "eval/train/sparse_batch.h"

#define WARM_UP_STEPS 100.0
#define LOGITS_PER_OUTPUT ((float)SCORE_PER_OUTPUT / SCORE_PER_LOGIT)
#define Q15_ONE 32768.0F
#define ACTIVATION_SQUARED_ONE ((float)ACTIVATION_ONE * ACTIVATION_ONE / Q15_ONE)

enum { BATCHES_AT_ONCE = 8, SLICE_SIZE = BATCHES_AT_ONCE * SPARSE_BATCH_SIZE };

typedef struct Activations {
    TileRow rows[PADDING_USER + 1];
} Activations;

/* One thread's own. Tiles are dealt out in turn, since those with features are more work. */
typedef struct Workspace {
    /* Its tiles' share of each output. Others read one batch's while it writes the next one's. */
    _Alignas(CACHE_LINE) int32_t sums[2][SPARSE_BATCH_SIZE];
    FloatRow scratch[NETWORK_INPUTS];
} Workspace;

/* The loss's derivative by each position's output, in units of `scale`. */
typedef struct Errors {
    int16_t of[SPARSE_BATCH_SIZE];
    float scale;
} Errors;

struct Trainer {
    Model *model;
    ThreadPool *pool;
    const TrainingKernels *kernels;
    float result_share;
    int threads; /* That own a tile. */
    FloatRow *gradients;
    TileRow *fixed_weights;
    Activations *activations; /* For each tile. */
    Workspace *workspaces;

    /* The present job. */
    bool learns;
    StepSettings settings;
    double loss;
    int example_count, batch_count, stage;
    Example examples[SLICE_SIZE];
    SparseBatch batches[BATCHES_AT_ONCE];
};

Trainer *trainer_create(Model *model, ThreadPool *pool, double result_share, Error *error)
{
    Trainer *trainer = memory_allocate_aligned(sizeof *trainer);
    size_t rows = shape_array_rows(model->shape);
    int tiles = shape_tiles(model->shape);

    if (trainer) {
        trainer->model = model;
        trainer->pool = pool;
        trainer->kernels = training_kernels_best();
        trainer->result_share = (float)result_share;
        trainer->threads = int_min(thread_pool_size(pool), tiles);
        trainer->gradients = memory_allocate_aligned(rows * sizeof(FloatRow));
        trainer->fixed_weights = memory_allocate_aligned(rows * sizeof(TileRow));
        trainer->activations = memory_allocate_aligned((size_t)tiles * sizeof(Activations));
        trainer->workspaces = memory_allocate_aligned((size_t)trainer->threads * sizeof(Workspace));
    }
    if (!trainer || !trainer->gradients || !trainer->fixed_weights || !trainer->activations ||
        !trainer->workspaces) {
        trainer_destroy(trainer);
        error_set(error, "out of memory");
        return NULL;
    }
    optimizer_round_weights(model, trainer->fixed_weights);
    return trainer;
}

void trainer_destroy(Trainer *trainer)
{
    if (!trainer)
        return;
    memory_free_aligned(trainer->gradients);
    memory_free_aligned(trainer->fixed_weights);
    memory_free_aligned(trainer->activations);
    memory_free_aligned(trainer->workspaces);
    memory_free_aligned(trainer);
}

static const SparseMatrix *inputs_of(const Trainer *trainer, int tile, const SparseBatch *batch)
{
    return tile < shape_feature_tiles(trainer->model->shape) ? &batch->with_features
                                                             : &batch->plain;
}

static void fill_batches(void *context, int thread)
{
    Trainer *trainer = context;

    for (int i = thread; i < trainer->batch_count; i += thread_pool_size(trainer->pool)) {
        int first = i * SPARSE_BATCH_SIZE;

        sparse_batch_fill(&trainer->batches[i], trainer->examples + first,
                          int_min(trainer->example_count - first, SPARSE_BATCH_SIZE),
                          trainer->model->shape, trainer->result_share);
    }
}

/* Every thread works the errors out for itself, which is cheaper than waiting for one to. */
static void find_errors(Trainer *trainer, int thread, int index, Errors *errors)
{
    const SparseBatch *batch = &trainer->batches[index];
    size_t biases = shape_output_biases(trainer->model->shape);
    float exact[SPARSE_BATCH_SIZE];
    float bias_gradients[NETWORK_MAX_OUTPUT_BUCKETS] = {0};
    float largest = 1e-12F;
    float loss = 0;

    for (int i = 0; i < batch->count; i++) {
        int bucket = batch->plain.positions[i].output / 2;
        uint32_t sum = 0;

        for (int other = 0; other < trainer->threads; other++)
            sum += (uint32_t)trainer->workspaces[other].sums[index % 2][i];

        float output = (float)(int32_t)sum * (1 / (ACTIVATION_SQUARED_ONE * TRAINING_ONE)) +
                       trainer->model->weights[biases][bucket];
        float predicted = 1 / (1 + expf(-output * LOGITS_PER_OUTPUT));
        float miss = predicted - batch->targets[i];

        exact[i] = 2 * miss * predicted * (1 - predicted) * LOGITS_PER_OUTPUT;
        largest = fabsf(exact[i]) > largest ? fabsf(exact[i]) : largest;
        bias_gradients[bucket] += exact[i];
        loss += miss * miss;
    }
    errors->scale = largest / INT16_MAX;
    for (int i = 0; i < batch->count; i++)
        errors->of[i] = (int16_t)(exact[i] / errors->scale);
    if (thread > 0)
        return;
    trainer->loss += loss;
    for (int bucket = 0; trainer->learns && bucket < NETWORK_MAX_OUTPUT_BUCKETS; bucket++)
        trainer->gradients[biases][bucket] += bias_gradients[bucket];
}

static void backward_tile(Trainer *trainer, int tile, const SparseBatch *batch,
                          const Errors *errors)
{
    enum { MAX_OUTPUTS = 2 * NETWORK_MAX_OUTPUT_BUCKETS };
    NetworkShape shape = trainer->model->shape;
    int outputs = 2 * shape.output_buckets;
    size_t start = shape_tile_start(shape, tile);
    size_t output_start = start + (size_t)shape_output_row(shape, 0);
    FloatRow *weights = trainer->model->weights + output_start;
    const SparseMatrix *inputs = inputs_of(trainer, tile, batch);
    TileRow *hidden = trainer->activations[tile].rows;
    _Alignas(CACHE_LINE) int32_t output_gradients[MAX_OUTPUTS][TILE_UNITS] = {0};
    TileRow scaled_weights[MAX_OUTPUTS];
    float scales[TILE_UNITS];

    /* Each unit's output weights are stretched to fill the bits that there are. */
    for (int i = 0; i < TILE_UNITS; i++) {
        float largest = 1e-9F;

        for (int row = 0; row < outputs; row++)
            largest = fabsf(weights[row][i]) > largest ? fabsf(weights[row][i]) : largest;

        float stretch = MAX_UNIT_GRADIENT / largest;

        for (int row = 0; row < outputs; row++)
            scaled_weights[row].at[i] = (int16_t)(weights[row][i] * stretch);
        scales[i] = 2 * errors->scale / stretch * (Q15_ONE * Q15_ONE / ACTIVATION_ONE);
    }
    trainer->kernels->backward(scaled_weights, inputs->positions, batch->count, errors->of, hidden,
                               output_gradients);
    trainer->kernels->gather(hidden, inputs->uses, inputs->use_count, inputs->users, scales,
                             trainer->gradients + start);
    for (int row = 0; row < outputs; row++) {
        for (int i = 0; i < TILE_UNITS; i++)
            trainer->gradients[output_start + (size_t)row][i] +=
                (float)output_gradients[row][i] * errors->scale * Q15_ONE / ACTIVATION_SQUARED_ONE;
    }
}

static void forward_tile(Trainer *trainer, int tile, const SparseBatch *batch, int32_t *sums)
{
    NetworkShape shape = trainer->model->shape;
    const TileRow *weights = trainer->fixed_weights + shape_tile_start(shape, tile);

    trainer->kernels->forward(weights, weights + shape_output_row(shape, 0),
                              inputs_of(trainer, tile, batch)->positions, batch->count,
                              trainer->activations[tile].rows, sums);
}

/* Stage N takes batch N - 1 backward and batch N forward, so threads meet once for each. */
static void run_stage(void *context, int thread)
{
    Trainer *trainer = context;
    int stage = trainer->stage;
    Errors errors;

    if (thread >= trainer->threads)
        return;

    int32_t *sums = trainer->workspaces[thread].sums[stage % 2];

    memset(sums, 0, SPARSE_BATCH_SIZE * sizeof *sums);
    if (stage > 0)
        find_errors(trainer, thread, stage - 1, &errors);
    for (int tile = thread; tile < shape_tiles(trainer->model->shape); tile += trainer->threads) {
        if (stage > 0 && trainer->learns)
            backward_tile(trainer, tile, &trainer->batches[stage - 1], &errors);
        if (stage < trainer->batch_count)
            forward_tile(trainer, tile, &trainer->batches[stage], sums);
    }
}

static double run_examples(Trainer *trainer, const Example *examples, size_t count, bool learns)
{
    trainer->learns = learns;
    trainer->loss = 0;
    for (size_t at = 0; at < count; at += SLICE_SIZE) {
        trainer->example_count = (int)int64_min((int64_t)(count - at), SLICE_SIZE);
        trainer->batch_count = (trainer->example_count + SPARSE_BATCH_SIZE - 1) / SPARSE_BATCH_SIZE;
        examples_sort_for_training(trainer->examples, examples + at, trainer->example_count,
                                   trainer->model->shape);
        thread_pool_run(trainer->pool, fill_batches, trainer);
        for (trainer->stage = 0; trainer->stage <= trainer->batch_count; trainer->stage++)
            thread_pool_run(trainer->pool, run_stage, trainer);
    }
    return trainer->loss;
}

double trainer_backpropagate(Trainer *trainer, const Example *examples, size_t count)
{
    return run_examples(trainer, examples, count, true);
}

double trainer_loss(Trainer *trainer, const Example *examples, size_t count)
{
    return run_examples(trainer, examples, count, false);
}

FloatRow *trainer_gradients(Trainer *trainer)
{
    return trainer->gradients;
}

static void step_tiles(void *context, int thread)
{
    Trainer *trainer = context;

    if (thread >= trainer->threads)
        return;
    for (int tile = thread; tile < shape_tiles(trainer->model->shape); tile += trainer->threads)
        optimizer_step_tile(trainer->model, &trainer->settings, tile, trainer->gradients,
                            trainer->fixed_weights, trainer->workspaces[thread].scratch);
}

void trainer_step(Trainer *trainer, StepSettings settings)
{
    double warmth = fmin((double)(trainer->model->steps + 1) / WARM_UP_STEPS, 1);

    settings.rate *= warmth;
    settings.catch_up_rate *= warmth;
    trainer->settings = settings;
    thread_pool_run(trainer->pool, step_tiles, trainer);
    optimizer_step_output_biases(trainer->model, &settings, trainer->gradients);
    trainer->model->steps++;
}
