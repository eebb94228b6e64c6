#include <inttypes.h>
#include <stdio.h>

#include "bench/search_bench.h"
#include "board/base/command.h"
#include "board/base/thread.h"
#include "board/notation/coordinates.h"
#include "eval/choice.h"

static void run_positions(Searcher *searcher, int depth)
{
    BenchResult result = {0};

    for (int i = 0; i < search_bench_count(); i++) {
        SearchReport report = search_bench_run(searcher, i, depth, &result);

        printf("%9" PRId64 "  %-5s  %s\n", report.nodes,
               coordinates_format(report.best_move, false).text, search_bench_fen(i));
    }
    printf("%" PRId64 " nodes %.0f nps\n", result.nodes,
           1e6 * (double)result.nodes / (double)int64_max(result.elapsed_us, 1));
}

static int run_bench(CommandCall *call)
{
    int depth = BENCH_DEPTH;
    int threads = 1;
    int hash_mb = DEFAULT_HASH_MB;
    const char *network = NULL;
    const Option options[] = {OPTION_INT("depth", "N", &depth, 1, MAX_DEPTH, "(default 13)"),
                              OPTION_INT("threads", "N", &threads, 1, MAX_THREADS,
                                         "(default 1; with more, the count varies)"),
                              OPTION_INT("hash", "MB", &hash_mb, 1, MAX_HASH_MB, "(default 16)"),
                              OPTION_TEXT("network", "FILE", &network, CHOICE_HELP), OPTIONS_END};
    NetworkChoice choice = {0};
    Error error;

    command_parse(call, options);

    Searcher *searcher = searcher_create(hash_mb, &error);
    bool ready = searcher && searcher_set_threads(searcher, threads, &error) &&
                 network_choose(&choice, network, &error);

    if (ready) {
        searcher_set_network(searcher, choice.network);
        if (choice.network)
            fprintf(stderr, "network: %s\n", network_describe(choice.network).text);
        run_positions(searcher, depth);
    }
    searcher_destroy(searcher);
    network_choice_release(&choice);
    return ready ? STATUS_OK : command_fail(call, &error);
}

const Command bench_command = {
    .name = "bench",
    .summary = "Search fixed positions, and report the nodes and the speed",
    .operands = "",
    .details = "The node count is the same on every machine.",
    .example = "torres bench",
    .run = run_bench,
};
