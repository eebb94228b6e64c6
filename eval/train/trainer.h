/* Mini-batch training, with each batch shared among threads. */
#pragma once

#include "board/base/thread.h"
#include "eval/train/gradient.h"

typedef struct Schedule {
    int epochs, batch, threads;
    double rate; /* At the start; it falls along a cosine to a hundredth of that. */
    double decay, smoothing, result_share;
} Schedule;

typedef struct Trainer {
    Model *model;
    Schedule schedule;
    float *gradients; /* One array for each thread. */
    Workspace *workspaces[MAX_THREADS];
} Trainer;

bool trainer_init(Trainer *trainer, Model *model, Schedule schedule, Error *error);
void trainer_release(Trainer *trainer);

/* One step; `done` is the share of all training that lies behind. Returns the summed loss. */
double trainer_learn(Trainer *trainer, const Example *batch, size_t count, double done);

/* The mean loss, without learning. */
double trainer_loss(Trainer *trainer, const Examples *examples);
