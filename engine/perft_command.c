#include <inttypes.h>

#include "bench/perft_suite.h"
#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/thread.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "board/perft.h"
#include "search/searcher.h"

typedef struct Setup {
    Position position;
    Variant variant;
    PerftSettings settings;
    bool divides;
} Setup;

static bool count_fen(void *context, const char *fen, int depth, uint64_t *leaves, Error *error)
{
    const Setup *setup = context;
    Position position;
    PerftResult result;

    if (!fen_parse(&position, fen, setup->variant, error) ||
        !perft_divide(&result, &position, depth, setup->settings, error))
        return false;
    *leaves = result.leaves;
    return true;
}

static int check_suite(const Call *call, const char *path, int max_depth, PerftCounter counter)
{
    PerftTally tally;
    Error error;

    if (!perft_suite_run(&tally, path, max_depth, counter, stderr, &error))
        return command_fail(call, &error);
    printf("%" PRId64 " passed, %" PRId64 " failed\n", tally.passed, tally.failed);
    return tally.failed ? STATUS_FAILED : STATUS_OK;
}

static int count_position(const Call *call, const Setup *setup, int depth)
{
    bool chess960 = setup->variant == VARIANT_CHESS960 || position_needs_chess960(&setup->position);
    int64_t started_at_us = clock_now_us();
    PerftResult result;
    Error error;

    if (!perft_divide(&result, &setup->position, depth, setup->settings, &error))
        return command_fail(call, &error);

    double elapsed_us = (double)int64_max(clock_now_us() - started_at_us, 1);

    for (int i = 0; setup->divides && i < result.moves.count; i++)
        printf("%s: %" PRIu64 "\n", coordinates_format(result.moves.moves[i], chess960).text,
               result.leaves_after[i]);
    printf("Time: %.0f ms, %.0f million leaves a second\n", elapsed_us / 1000,
           (double)result.leaves / elapsed_us);
    printf("Nodes searched: %" PRIu64 "\n", result.leaves);
    return STATUS_OK;
}

static int run_perft(Call *call)
{
    Setup setup = {.settings = {.threads = 1}};
    const char *fen = NULL;
    const char *variant = NULL;
    const char *suite = NULL;
    int max_depth = MAX_PERFT_DEPTH;
    int64_t depth = 0;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &fen, "the position (default: the variant's start)"),
        OPTION_TEXT("variant", "V", &variant, "chess (default), chess960 or small"),
        OPTION_FLAG("divide", &setup.divides, "also count after each first move"),
        OPTION_INT("threads", "N", &setup.settings.threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT("hash", "MB", &setup.settings.hash_mb, 0, MAX_HASH_MB,
                   "remember counts in a table (default 0: none)"),
        OPTION_TEXT("suite", "FILE", &suite, "check lines of 'FEN ;D1 n ;D2 n' instead"),
        OPTION_INT("max-depth", "D", &max_depth, 1, MAX_PERFT_DEPTH, "check a suite no deeper"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (suite && (call->count > 0 || fen || setup.divides))
        command_usage_error(call, "--suite goes without DEPTH, --fen and --divide");
    if (!suite && (call->count == 0 ||
                   !word_to_integer(word_of(call->arguments[0]), 0, MAX_PERFT_DEPTH, &depth)))
        command_usage_error(call, "give a DEPTH from 0 to %d, or --suite FILE", MAX_PERFT_DEPTH);

    if (!fen_parse_options(&setup.position, &setup.variant, variant, fen, &error))
        return command_fail(call, &error);
    return suite ? check_suite(call, suite, max_depth, (PerftCounter){count_fen, &setup})
                 : count_position(call, &setup, (int)depth);
}

const Command perft_command = {
    .name = "perft",
    .summary = "Count the leaves of the tree of legal moves",
    .operands = "[DEPTH]",
    .max_operands = 1,
    .example = "torres perft 6 --divide",
    .run = run_perft,
};
