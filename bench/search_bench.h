/* A fixed amount of search. Its node count is a signature of the engine's play on any machine. */
#pragma once

#include "search/searcher.h"

enum { BENCH_DEPTH = 13 };

typedef struct BenchResult {
    int64_t nodes, elapsed_us;
} BenchResult;

int search_bench_count(void);
const char *search_bench_fen(int index);

/* Searches one position from a cleared state, and adds to the result. */
SearchReport search_bench_run(Searcher *searcher, int index, int depth, BenchResult *result);
