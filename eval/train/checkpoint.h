/* A model saved with its optimiser's state. docs/formats.md gives the layout. */
#pragma once

#include "eval/train/model.h"

#define CHECKPOINT_FORMAT_NAME "TORRES-CHECKPOINT "

/* How far a run has come, and which run it is. A file of version 1 has only the epochs. */
typedef struct TrainingProgress {
    int epochs_done;
    int64_t positions_done;        /* Of the learning loop: those that it has trained for. */
    uint64_t data_and_settings_id; /* Never 0 where it is known. */
    uint32_t start_id;             /* network_id() of the starting network, or 0 for none. */
} TrainingProgress;

bool checkpoint_save(const Model *model, const TrainingProgress *run, const char *path,
                     Error *error);

/* Initialises the model, with the shape that the file gives. */
bool checkpoint_load(Model *model, TrainingProgress *run, const char *path, Error *error);

size_t checkpoint_file_size(NetworkShape shape);
