/* What the learning loop knows besides its weights, and the file that keeps it. */
#pragma once

#include "engine/learn/shards.h"
#include "engine/learn/sprt.h"

typedef enum Activity { ACTIVITY_PLAY, ACTIVITY_TRAIN, ACTIVITY_TEST, ACTIVITIES } Activity;

/* A candidate first meets the best network, and if it is promoted, the anchor. */
typedef enum TestPhase { TEST_NONE, TEST_PROMOTION, TEST_RATING } TestPhase;

/* A network that was the best. Its Elo is counted from the first one's. */
typedef struct Generation {
    NetworkTotals totals;
    int64_t width, king_buckets;
    double loss;
    EloEstimate rating;
} Generation;

/* Start from {0}. Whole numbers are all 64 bits wide, so that the file treats them alike. */
typedef struct LearnState {
    NetworkTotals totals;
    int64_t cpu_ms[ACTIVITIES]; /* In this folder. */
    int64_t start_id;           /* network_id() of the start, or 0 for the classical evaluation. */
    int64_t next_shard;
    double loss;

    int64_t test_phase;
    int64_t tested_at_positions;
    int64_t latest_is_worse; /* Than the best, in the last test. */
    Pentanomial results;
    int64_t anchor_id, anchor_generation;

    Generation *generations;
    size_t generation_count, generation_capacity;
    Shards shards;
} LearnState;

void learn_state_release(LearnState *state);

bool learn_state_add_generation(LearnState *state, Generation generation, Error *error);

bool learn_state_save(const LearnState *state, const char *path, Error *error);
bool learn_state_load(LearnState *state, const char *path, Error *error);
