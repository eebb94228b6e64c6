/* A training run saved between epochs. docs/formats.md gives the layout. */
#pragma once

#include "eval/train/model.h"

bool checkpoint_save(const Model *model, int epochs_done, const char *path, Error *error);

/* Into a model of the same shape. A failure leaves the model as it was. */
bool checkpoint_load(Model *model, int *epochs_done, const char *path, Error *error);
