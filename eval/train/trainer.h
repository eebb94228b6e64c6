/*
 * Mini-batch training. Each thread owns some tiles of hidden units, so no gradients are merged and
 * the result does not depend on the number of threads.
 */
#pragma once

#include "board/base/thread_pool.h"
#include "eval/train/example.h"
#include "eval/train/optimizer.h"

typedef struct Trainer Trainer;

/*
 * The Huber loss: the squared error in expected points up to `huber_delta`, and a straight line
 * from there on. Large errors mostly come from blunders, and say little about the position.
 */
typedef struct Loss {
    double huber_delta;
    double result_share; /* The game result's share of the target. */
} Loss;

/* The model and the pool must outlive it, and only the trainer may change the model meanwhile. */
Trainer *trainer_create(Model *model, ThreadPool *pool, Loss loss, Error *error);
void trainer_destroy(Trainer *trainer);

/* Returns the summed loss, and adds its gradient to the one that the next step will use. */
double trainer_backpropagate(Trainer *trainer, const Example *examples, size_t count);

/* Laid out as the model's arrays. */
FloatRow *trainer_gradients(Trainer *trainer);

/* A fresh optimiser's first steps take a smaller rate (warm-up). */
void trainer_step(Trainer *trainer, StepSettings settings);

/* The summed loss, without learning. */
double trainer_loss(Trainer *trainer, const Example *examples, size_t count);
