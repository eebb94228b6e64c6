/* The typical work that a profile-guided build watches; see build.mk beside this file. */
#include <stdio.h>

#include "bench/search_bench.h"
#include "board/notation/fen.h"
#include "board/perft/perft.h"

int main(void)
{
    Error error;
    Searcher *searcher = searcher_create(DEFAULT_HASH_MB, &error);
    BenchResult result = {0};

    if (!searcher) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    for (int i = 0; i < search_bench_count(); i++) {
        Position position;

        search_bench_run(searcher, i, 11, &result);
        fen_parse(&position, search_bench_fen(i), VARIANT_CHESS, NULL);
        perft(&position, i == 0 ? 5 : 3 + i % 2);
    }
    searcher_destroy(searcher);
    return 0;
}
