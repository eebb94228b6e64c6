#include <inttypes.h>

#include "bench/perft_suite.h"
#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/thread.h"
#include "board/fairy/perft.h"
#include "board/fairy/rules.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "board/perft.h"
#include "search/searcher.h"

typedef struct Setup {
    VariantRules rules;
    PerftSettings settings;
    bool divides;
} Setup;

static void print_division(const Move *moves, const uint64_t *leaves, int count, bool chess960)
{
    for (int i = 0; i < count; i++)
        printf("%s: %" PRIu64 "\n", coordinates_format(moves[i], chess960).text, leaves[i]);
}

static bool count_fairy(void *context, const char *fen, int depth, uint64_t *leaves, Error *error)
{
    const Setup *setup = context;
    FairyPosition position;
    FairyPerft result;

    if (!rules_parse_fen(&setup->rules, &position, fen, error))
        return false;
    fairy_perft_divide(&result, &position, depth, setup->settings.threads);
    if (setup->divides)
        print_division(result.moves.moves, result.leaves_after, result.moves.count, false);
    *leaves = result.leaves;
    return true;
}

static bool count_core(void *context, const char *fen, int depth, uint64_t *leaves, Error *error)
{
    const Setup *setup = context;
    Position position;
    PerftResult result;

    if (!fen_parse(&position, fen, setup->rules.variant, error) ||
        !perft_divide(&result, &position, depth, setup->settings, error))
        return false;
    if (setup->divides)
        print_division(result.moves.moves, result.leaves_after, result.moves.count,
                       setup->rules.variant == VARIANT_CHESS960 ||
                           position_needs_chess960(&position));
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

static int count_position(const Call *call, const char *fen, int depth, PerftCounter counter)
{
    int64_t started_at_us = clock_now_us();
    uint64_t leaves = 0;
    Error error;

    if (!counter.count(counter.context, fen, depth, &leaves, &error))
        return command_fail(call, &error);

    double elapsed_us = (double)int64_max(clock_now_us() - started_at_us, 1);

    printf("Time: %.0f ms, %.0f million leaves a second\n", elapsed_us / 1000,
           (double)leaves / elapsed_us);
    printf("Nodes searched: %" PRIu64 "\n", leaves);
    return STATUS_OK;
}

static int run_perft(Call *call)
{
    Setup setup = {.settings = {.threads = 1}};
    const char *fen = NULL;
    const char *variant = NULL;
    const char *suite = NULL;
    TextList pieces = {0};
    int max_depth = MAX_PERFT_DEPTH;
    int64_t depth = 0;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &fen, "the position (default: the variant's start)"),
        OPTION_TEXT("variant", "V", &variant, RULES_VARIANT_HELP),
        OPTION_LIST("piece", "L=WAYS", &pieces, RULES_PIECE_HELP),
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

    if (!rules_init(&setup.rules, variant, &pieces, &error))
        return command_fail(call, &error);
    if (setup.rules.fairy && setup.settings.hash_mb > 0)
        command_usage_error(call, "the variant 'fairy' counts without --hash");

    PerftCounter counter = {setup.rules.fairy ? count_fairy : count_core, &setup};
    FairyPosition start;

    if (suite)
        return check_suite(call, suite, max_depth, counter);
    if (!rules_parse_fen(&setup.rules, &start, fen, &error)) {
        error_prefix(&error, "--fen");
        return command_fail(call, &error);
    }
    return count_position(call, fen ? fen : variant_start_fen(setup.rules.variant), (int)depth,
                          counter);
}

const Command perft_command = {
    .name = "perft",
    .summary = "Count the leaves of the tree of legal moves",
    .operands = "[DEPTH]",
    .max_operands = 1,
    .example = "torres perft 6 --divide",
    .run = run_perft,
};
