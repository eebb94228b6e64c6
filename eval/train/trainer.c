#include "eval/train/trainer.h"

#include <math.h>

#include "board/base/memory.h"

#define WARM_UP_STEPS 100.0

typedef struct Batch {
    Trainer *trainer;
    const Example *examples;
    size_t count;
    bool learns;
    float rate;
    double losses[MAX_THREADS];
} Batch;

/* A whole number of cache lines, to keep each thread's array aligned and to itself. */
static size_t gradient_stride(const Model *model)
{
    return (shape_size(model->shape) + 15) / 16 * 16;
}

bool trainer_init(Trainer *trainer, Model *model, Schedule schedule, Error *error)
{
    size_t floats = gradient_stride(model) * (size_t)schedule.threads;

    *trainer = (Trainer){.model = model,
                         .schedule = schedule,
                         .gradients = memory_allocate_aligned(floats * sizeof(float))};

    bool fits = trainer->gradients;

    for (int i = 0; fits && i < schedule.threads; i++) {
        trainer->workspaces[i] = workspace_create();
        fits = trainer->workspaces[i];
    }
    return fits || error_set(error, "out of memory");
}

void trainer_release(Trainer *trainer)
{
    memory_free_aligned(trainer->gradients);
    for (int i = 0; i < trainer->schedule.threads; i++)
        workspace_destroy(trainer->workspaces[i]);
    *trainer = (Trainer){0};
}

static size_t share_start(const Trainer *trainer, size_t total, int thread)
{
    return total * (size_t)thread / (size_t)trainer->schedule.threads;
}

static void measure_share(void *context, int thread)
{
    Batch *batch = context;
    Trainer *trainer = batch->trainer;
    size_t first = share_start(trainer, batch->count, thread);
    float *gradient = trainer->gradients + gradient_stride(trainer->model) * (size_t)thread;

    batch->losses[thread] =
        gradient_accumulate(trainer->model, trainer->workspaces[thread], batch->examples + first,
                            share_start(trainer, batch->count, thread + 1) - first,
                            (float)trainer->schedule.result_share, batch->learns ? gradient : NULL);
}

/* Sums all threads' gradients for this thread's share of the weights, steps, and zeroes them. */
static void step_share(void *context, int thread)
{
    Batch *batch = context;
    Trainer *trainer = batch->trainer;
    size_t first = share_start(trainer, shape_size(trainer->model->shape), thread);
    size_t end = share_start(trainer, shape_size(trainer->model->shape), thread + 1);
    float *total = trainer->gradients;

    for (int other = 1; other < trainer->schedule.threads; other++) {
        float *part = total + gradient_stride(trainer->model) * (size_t)other;

        for (size_t i = first; i < end; i++) {
            total[i] += part[i];
            part[i] = 0;
        }
    }
    model_step(trainer->model, total, first, end, batch->rate, (float)trainer->schedule.decay);
    for (size_t i = first; i < end; i++)
        total[i] = 0;
}

static double measure(Batch *batch)
{
    double loss = 0;

    thread_run_all(batch->trainer->schedule.threads, measure_share, batch);
    for (int thread = 0; thread < batch->trainer->schedule.threads; thread++)
        loss += batch->losses[thread];
    return loss;
}

double trainer_learn(Trainer *trainer, const Example *batch, size_t count, double done)
{
    double warmth = fmin((double)(trainer->model->steps + 1) / WARM_UP_STEPS, 1);
    double rate = trainer->schedule.rate * warmth * (0.01 + 0.99 * (1 + cos(M_PI * done)) / 2);
    Batch work = {
        .trainer = trainer, .examples = batch, .count = count, .learns = true, .rate = (float)rate};
    double loss = measure(&work);

    thread_run_all(trainer->schedule.threads, step_share, &work);
    model_smooth(trainer->model, (float)fmin(rate * trainer->schedule.smoothing, 1));
    trainer->model->steps++;
    return loss;
}

double trainer_loss(Trainer *trainer, const Examples *examples)
{
    Batch work = {.trainer = trainer, .examples = examples->items, .count = examples->count};

    return measure(&work) / (double)examples->count;
}
