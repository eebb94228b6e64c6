/* Pairs of games between two networks at a fixed number of nodes, on many threads. */
#pragma once

#include "board/base/thread_pool.h"
#include "engine/learn/sprt.h"
#include "eval/network.h"
#include "eval/train/example.h"

typedef struct PairedMatch {
    const Network *candidate, *opponent; /* NULL is the classical evaluation. */
    uint64_t seed;
    int64_t deadline_ms;                         /* No pair begins at that clock_now_ms(). */
    bool (*is_over)(const Pentanomial *results); /* Nor once this is true. */
} PairedMatch;

/* Adds to the candidate's results, and to `examples`, unless that is NULL. Ctrl-C ends it. */
bool paired_match_play(const PairedMatch *match, ThreadPool *pool, Pentanomial *results,
                       Examples *examples, Error *error);
