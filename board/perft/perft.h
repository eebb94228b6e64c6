/* Counts the leaves of the tree of legal moves: the test of a move generator, and of its speed. */
#pragma once

#include <stdatomic.h>

#include "board/perft/leaf_count.h"
#include "board/position.h"

enum { MAX_PERFT_DEPTH = 30 };

typedef struct PerftResult {
    MoveList moves;
    int finished; /* How many of the moves, from the first, have their whole count. */
    LeafCount leaves_after[MAX_MOVES];
    LeafCount leaves;
} PerftResult;

/* {0} is one thread, with no hashing. */
typedef struct PerftSettings {
    int threads, hash_mb;
    const atomic_bool *stop; /* May be NULL. A Ctrl-C that was caught stops it too. */

    /* Called as the work goes on, by one thread at a time. May be NULL. */
    void (*on_progress)(void *context, const PerftResult *so_far, double share_done);
    void *context;
} PerftSettings;

/*
 * Fails if there is no room for the hash table, beyond 128 bits, or when it is stopped. The result
 * then still has the moves that were finished.
 */
bool perft_divide(PerftResult *result, const Position *position, int depth, PerftSettings settings,
                  Error *error);

/* For a count that is known to be small. */
uint64_t perft(const Position *position, int depth);
