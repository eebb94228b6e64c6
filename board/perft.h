/* Counts the leaves of the tree of legal moves: the test of a move generator, and of its speed. */
#pragma once

#include <stdatomic.h>

#include "board/position.h"

enum { MAX_PERFT_DEPTH = 30 };

/* {0} is one thread, with no hashing. */
typedef struct PerftSettings {
    int threads, hash_mb;
    const atomic_bool *stop; /* May be NULL. */
} PerftSettings;

typedef struct PerftResult {
    MoveList moves;
    uint64_t leaves_after[MAX_MOVES];
    uint64_t leaves;
} PerftResult;

/* Fails if there is no room for the hash table, or when it is stopped. */
bool perft_divide(PerftResult *result, const Position *position, int depth, PerftSettings settings,
                  Error *error);

uint64_t perft(const Position *position, int depth);
