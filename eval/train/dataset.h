/* The training positions, in memory: 32 bytes each. */
#pragma once

#include "board/base/random.h"
#include "board/position.h"

/* A quiet position, turned so that White is to move. */
typedef struct Example {
    Bitboard occupied;
    uint8_t pieces[MAX_MEN]; /* Four bits each, in the order of their squares. */
    int16_t score;
    uint16_t outlook; /* The points that the mover can expect, in 1/UINT16_MAX; see `hindsight`. */
    uint8_t half_points; /* What the mover got from the game: 0, 1 or 2. */
    uint8_t material;
    uint8_t views[COLORS];
} Example;

typedef struct Examples {
    Example *items;
    size_t count, capacity;
} Examples;

/* Start from {0}. Whole games are held out, so that no held-out position has a twin in training. */
typedef struct Dataset {
    /*
     * From 0 to 1. An outlook takes this share from the next ply's, and the rest from its own score
     * (TD-lambda), so that it learns from what the searches went on to find.
     */
    double hindsight;
    Examples training, held_out;
    int64_t games, plies, repeated_games, damaged_bytes;
    uint64_t *seen; /* A hash set of the games. */
    size_t seen_capacity;
} Dataset;

/* The labels are left at zero. */
Example example_of(const Position *position);

/* The active inputs of both views. Returns how many each has, which is the number of men. */
int example_inputs(const Example *example, uint16_t inputs[2 * MAX_MEN][COLORS]);

/*
 * Adds a sample file. It leaves out games it already has, and positions that are in check, whose
 * best move is a capture or promotion, or whose score is beyond doubt.
 */
bool dataset_add_file(Dataset *dataset, const char *path, Error *error);
void dataset_release(Dataset *dataset);

void examples_shuffle(Examples *examples, Random *random);
