/* The model's prediction, its loss, and the gradient of that loss. */
#pragma once

#include "eval/train/model.h"

/* Scratch memory for one thread. NULL if there is no room. */
typedef struct Workspace Workspace;

Workspace *workspace_create(void);
void workspace_destroy(Workspace *workspace);

/* The score that the engine's network should come close to. */
double gradient_predict(const Model *model, Workspace *workspace, const Example *example);

/*
 * Returns the summed loss, and adds its gradient to `gradient` unless that is NULL. The loss is
 * the squared error in expected points, against a blend of the example's outlook and the game's
 * result, in which the result has the share `result_share`.
 */
double gradient_accumulate(const Model *model, Workspace *workspace, const Example *examples,
                           size_t count, float result_share, float *gradient);
