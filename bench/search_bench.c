#include "bench/search_bench.h"

#include "board/base/clock.h"
#include "board/notation/fen.h"

/* From our own self-play games, opening to ending. */
static const char *const fens[] = {
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "3qkbr1/Nb1ppppp/nrp4n/p7/2P1P3/3P1N2/PP1Q1PPP/R1B1KB1R w KQ - 4 10",
    "r1bqkb1r/pp2pp1p/2p3p1/2n1P3/1P6/P1P3P1/2P4P/R1BQKBNR b KQkq - 0 10",
    "r1b2rk1/pp3npp/2n2q2/1N2pp2/Pb1P4/5NPP/1B1P1P2/1R1QKB1R b K - 0 14",
    "rnb2b1r/1pppkB1p/1q4p1/pP1np3/4P3/PQ3PP1/3P3P/R1B1K1NR w KQ - 0 14",
    "1r2kb1r/2p1n1p1/5p1p/1pnq4/p6P/P2P1N2/1PPB4/R2QKBR1 w Qk - 2 17",
    "3nkbr1/4p1pp/8/p2Ppp2/8/3PP3/1B3PPP/4KB1R b K - 0 20",
    "q4rk1/3bb1p1/1p1Np2p/p1p1Pp1Q/2P5/3P3R/PP4PP/R5K1 b - - 1 20",
    "2r2rk1/3q2pp/1p1ppp2/p2b4/P2p1P1P/BPPQ2P1/3P1P2/R3R1K1 b - - 3 23",
    "r5k1/7p/p1n1b2n/2pp2q1/Pp6/1P2PP2/2PPB2R/R2QK3 w Q - 2 24",
    "r2k4/2p5/p2pq2r/1p5p/PP4pP/2b2bP1/R1PPNR2/Q5K1 w - - 0 28",
    "1k1r4/1r6/1p3p1p/2b1p1pP/6P1/2B1PP2/2RP1K2/R7 w - - 4 31",
    "r2r2k1/2p4p/1p6/pPpPpp2/2Pb4/P2P1P2/5N2/1R2K2R w - - 0 34",
    "8/8/1pppk1r1/p7/P1PK1p2/1PN5/8/3R4 b - - 7 37",
    "1q4k1/3Q3p/2p3p1/3bNn2/3P4/4PP2/4K3/R7 w - - 3 40",
    "5rk1/8/3R4/6pp/7r/3P4/6K1/4R3 b - - 3 44",
    "4k3/5p2/p6p/2Q4P/2P5/8/6K1/2q5 b - - 4 49",
    "8/8/1p1b1B2/p2kp2p/P1np3P/3K1P2/5P2/1R6 b - - 15 55",
    "R7/4k3/4p3/8/3r2PP/7r/R1K5/8 w - - 0 60",
    "kb6/7r/8/8/P3R3/3PK3/8/8 b - - 14 64",
    "brk2r2/2pp3p/pp1n1b2/P3pp2/1P6/3PPB2/2P2P1q/BRKQ1RN1 w FBfb - 0 13",
    "4n1k1/p1p2qp1/1rQp4/2b1prPp/2P4P/N4P1R/PP1P4/R1B1K3 w Q - 3 21",
    "2kr1b2/8/2p3p1/pp2pq2/8/P3PP2/1PPN2Q1/R3K3 b Q - 0 26",
    "8/RP2p3/2kb4/2np1P2/6K1/8/8/5B2 b - - 0 70",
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
