/* Files of expected leaf counts, one position a line: `FEN ;D1 20 ;D2 400` or `FEN,20,400`. */
#pragma once

#include <stdio.h>

#include "board/base/error.h"
#include "board/perft/leaf_count.h"

/* The move generator under test. */
typedef struct PerftCounter {
    bool (*count)(void *context, const char *fen, int depth, LeafCount *leaves, Error *error);
    void *context;
} PerftCounter;

typedef struct PerftTally {
    int64_t passed, failed; /* Positions. One that cannot be read or checked fails. */
} PerftTally;

/* Checks the counts up to `max_depth`, and writes a line to `log` for each position that fails. */
bool perft_suite_run(PerftTally *tally, const char *path, int max_depth, PerftCounter counter,
                     FILE *log, Error *error);
