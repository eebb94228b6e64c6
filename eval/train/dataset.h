/* The positions of whole sample files, in memory. */
#pragma once

#include "board/key_map.h"
#include "eval/train/example.h"

/* Start from {0}. Whole games are held out, so that no held-out position has a twin in training. */
typedef struct Dataset {
    double td_lambda; /* See examples_from_game(). */
    Examples training, held_out;
    int64_t games, plies, repeated_games, damaged_bytes;
    uint64_t fingerprint; /* Of the set of games, whatever their order. */
    KeyMap seen;
} Dataset;

/* Leaves out the games that it already has. */
bool dataset_add_file(Dataset *dataset, const char *path, Error *error);
void dataset_release(Dataset *dataset);
