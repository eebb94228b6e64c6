/* The learning loop's settings, which follow the number of positions that it has learnt from. */
#pragma once

#include "eval/train/trainer.h"

typedef struct Recipe {
    NetworkShape shape;
    int64_t nodes;  /* A self-play move's soft limit. */
    int64_t window; /* The positions in the replay window. */
    double reuse;   /* Examples trained for each position played. */
    double td_lambda;
    Loss loss;
    int batch;
    StepSettings step;
    bool is_warming_up; /* The average has hardly moved yet, so a test of it would be wasted. */
} Recipe;

/* Whatever is not zero in `chosen` stands. */
Recipe recipe_for(int64_t positions, const Recipe *chosen);

/*
 * Eases the training while the window holds only few of all the positions learnt, as after a start
 * from a network alone: a few games must not be learnt by heart, nor push out what was known.
 */
void recipe_warm_up(Recipe *recipe, int64_t held, int64_t positions);
