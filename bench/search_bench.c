#include "bench/search_bench.h"

#include "board/base/clock.h"
#include "board/notation/fen.h"

/* From our own self-play games, opening to ending. */
static const char *const fens[] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
};

int search_bench_count(void)
{
    return LENGTH(fens);
}

const char *search_bench_fen(int index)
{
    return fens[index];
}

SearchReport search_bench_run(Searcher *searcher, int index, int depth, BenchResult *result)
{
    Position position;

    fen_parse(&position, fens[index], VARIANT_CHESS, NULL);
    searcher_clear(searcher);

    int64_t started_at_us = clock_now_us();
    SearchReport report =
        searcher_run(searcher, &(SearchRequest){.position = &position, .limits = {.depth = depth}});

    result->elapsed_us += clock_now_us() - started_at_us;
    result->nodes += report.nodes;
    return report;
}
