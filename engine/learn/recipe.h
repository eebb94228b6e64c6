/* The learning loop's settings, which follow the number of positions that it has learnt from. */
#pragma once

#include "eval/train/trainer.h"

typedef struct Recipe {
    NetworkShape shape;
    int64_t nodes;      /* A self-play move's soft limit. */
    int branch_percent; /* As in a GameMix. */
    int64_t window;     /* The positions in the replay window. */
    double reuse;       /* How often a position is learnt: once when new, and the rest by replay. */
    double td_lambda;
    int batch;
    StepSettings step;
    bool is_warming_up; /* The average has hardly moved yet, so a test of it would be wasted. */
} Recipe;

/*
 * The network has learnt from `positions`, of which the folder has `held`: far fewer after a start
 * from a network alone, when training begins gently. Whatever is not zero in `chosen` stands.
 */
Recipe recipe_for(int64_t positions, int64_t held, const Recipe *chosen);
