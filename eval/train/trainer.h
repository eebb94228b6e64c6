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
 * The loss is the squared error in expected points, and the game's result has `result_share` of the
 * target. The model and the pool must outlive it, and only it may change the model meanwhile.
 */
Trainer *trainer_create(Model *model, ThreadPool *pool, double result_share, Error *error);
void trainer_destroy(Trainer *trainer);

/* Returns the summed loss, and adds its gradient to the one that the next step will use. */
double trainer_backpropagate(Trainer *trainer, const Example *examples, size_t count);

/* Laid out as the model's arrays. */
FloatRow *trainer_gradients(Trainer *trainer);

/* A fresh optimiser's first steps take a smaller rate (warm-up). */
void trainer_step(Trainer *trainer, StepSettings settings);

/* The summed loss, without learning. */
double trainer_loss(Trainer *trainer, const Example *examples, size_t count);
