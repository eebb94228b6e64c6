#include <inttypes.h>

#include "bench/perft_suite.h"
#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/thread.h"
#include "board/fairy/perft.h"
#include "board/fairy/rules.h"
#include "board/notation/coordinates.h"
#include "board/notation/fen.h"
#include "board/notation/san.h"
#include "board/perft/breakdown.h"
#include "engine/perft/perft_diff.h"
#include "search/searcher.h"

enum { DEEP_COUNT_US = 2000000 };

typedef struct PerftOptions {
    VariantRules rules;
    PerftSettings settings;
    const char *fen, *moves, *against;
    int depth;
    bool divides, breaks_down;
} PerftOptions;

/* What has been shown of a running count. */
typedef struct PerftProgress {
    bool divides, chess960;
    int64_t started_at_us;
    int moves_printed;
    Progress progress;
} PerftProgress;

static void print_move(FILE *stream, Move move, bool chess960, LeafCount leaves)
{
    fprintf(stream, "%s: %s\n", coordinates_format(move, chess960).text,
            leaf_count_format(leaves).text);
    fflush(stream);
}

static void print_total(LeafCount leaves, int64_t started_at_us)
{
    double elapsed_us = (double)int64_max(clock_now_us() - started_at_us, 1);

    printf("Time: %.0f ms, %.0f million leaves a second\n", elapsed_us / 1000,
           (double)leaves / elapsed_us);
    printf("Nodes searched: %s\n", leaf_count_format(leaves).text);
}

static void show_progress(void *context, const PerftResult *so_far, double share_done)
{
    PerftProgress *display = context;
    int64_t elapsed_us = clock_now_us() - display->started_at_us;

    for (int *i = &display->moves_printed;
         *i < so_far->finished && (display->divides || elapsed_us > DEEP_COUNT_US); ++*i) {
        progress_clear(&display->progress);
        print_move(display->divides ? stdout : stderr, so_far->moves.moves[*i], display->chess960,
                   so_far->leaves_after[*i]);
    }
    progress_show(&display->progress, "%.1f%%, %d of %d moves, %" PRId64 " s", 100 * share_done,
                  so_far->finished, so_far->moves.count, elapsed_us / 1000000);
}

static bool count(const PerftOptions *options, const Game *game, Error *error)
{
    PerftProgress display = {.divides = options->divides,
                             .chess960 = game_variant(game) == VARIANT_CHESS960,
                             .started_at_us = clock_now_us()};
    PerftSettings settings = options->settings;
    PerftResult result;

    settings.on_progress = show_progress;
    settings.context = &display;

    bool counted = perft_divide(&result, game_position(game), options->depth, settings, error);

    progress_clear(&display.progress);
    for (int i = 0; !counted && !options->divides && i < result.finished; i++)
        print_move(stdout, result.moves.moves[i], display.chess960, result.leaves_after[i]);
    if (counted)
        print_total(result.leaves, display.started_at_us);
    return counted;
}

static bool break_down(const PerftOptions *options, const Game *game, Error *error)
{
    static const char *const headings[BREAKDOWN_COLUMNS] = {"Nodes",      "Captures",   "E.p.",
                                                            "Castles",    "Promotions", "Checks",
                                                            "Discovered", "Double",     "Mates"};
    static const int widths[BREAKDOWN_COLUMNS] = {12, 11, 8, 10, 10, 10, 10, 8, 8};
    int64_t started_at_us = clock_now_us();
    Breakdown row = {{1}};

    printf("Depth");
    for (int column = 0; column < BREAKDOWN_COLUMNS; column++)
        printf(" %*s", widths[column], headings[column]);
    for (int depth = 1; depth <= options->depth; depth++) {
        printf("\n");
        fflush(stdout);
        if (!perft_breakdown(&row, game_position(game), depth, options->settings.threads))
            return error_set(error, "perft was stopped before it had finished");
        printf("%5d", depth);
        for (int column = 0; column < BREAKDOWN_COLUMNS; column++)
            printf(" %*" PRIu64, widths[column], row.counts[column]);
    }
    printf("\n");
    print_total(row.counts[BREAKDOWN_NODES], started_at_us);
    return true;
}

static bool play_moves(Game *game, const char *moves, Error *error)
{
    for (Word word; (word = word_next(&moves)).length > 0;) {
        Move move = coordinates_parse(game_position(game), word);

        if (move == NO_MOVE && !san_parse(&move, game_position(game), word, error))
            return error_prefix(error, "--moves: move %d", game_plies(game) + 1);
        if (!game_play(game, move, error))
            return false;
    }
    return true;
}

static bool run_from_position(const PerftOptions *options, bool *agrees, Error *error)
{
    Variant variant = options->rules.variant;
    Position start;

    if (!fen_parse(&start, options->fen ? options->fen : variant_start_fen(variant), variant,
                   error))
        return error_prefix(error, "--fen");

    Game *game = game_create(&start, variant == VARIANT_CHESS && position_needs_chess960(&start)
                                         ? VARIANT_CHESS960
                                         : variant);
    bool sound = game ? play_moves(game, options->moves ? options->moves : "", error)
                      : error_set(error, "out of memory");

    interrupt_catch();
    if (sound && options->against)
        sound =
            perft_diff(options->against, game, options->depth, options->settings, agrees, error) ||
            error_prefix(error, "--against");
    else if (sound)
        sound =
            options->breaks_down ? break_down(options, game, error) : count(options, game, error);
    game_destroy(game);
    return sound;
}

static bool run_fairy(const PerftOptions *options, Error *error)
{
    int64_t started_at_us = clock_now_us();
    FairyPosition position;
    FairyPerft result;

    if (!rules_parse_fen(&options->rules, &position, options->fen, error))
        return error_prefix(error, "--fen");
    fairy_perft_divide(&result, &position, options->depth, options->settings.threads);
    for (int i = 0; options->divides && i < result.moves.count; i++)
        print_move(stdout, result.moves.moves[i], false, result.leaves_after[i]);
    print_total(result.leaves, started_at_us);
    return true;
}

static bool count_fairy(void *context, const char *fen, int depth, LeafCount *leaves, Error *error)
{
    const PerftOptions *options = context;
    FairyPosition position;
    FairyPerft result;

    if (!rules_parse_fen(&options->rules, &position, fen, error))
        return false;
    fairy_perft_divide(&result, &position, depth, options->settings.threads);
    *leaves = result.leaves;
    return true;
}

static bool count_core(void *context, const char *fen, int depth, LeafCount *leaves, Error *error)
{
    const PerftOptions *options = context;
    Position position;
    PerftResult result;

    if (!fen_parse(&position, fen, options->rules.variant, error) ||
        !perft_divide(&result, &position, depth, options->settings, error))
        return false;
    *leaves = result.leaves;
    return true;
}

static int check_suite(const CommandCall *call, PerftOptions *options, const char *path,
                       int max_depth)
{
    PerftCounter counter = {options->rules.fairy ? count_fairy : count_core, options};
    PerftTally tally;
    Error error;

    if (!perft_suite_run(&tally, path, max_depth, counter, stderr, &error))
        return command_fail(call, &error);
    printf("%" PRId64 " passed, %" PRId64 " failed\n", tally.passed, tally.failed);
    return tally.failed ? STATUS_FAILED : STATUS_OK;
}

static void check_usage(const CommandCall *call, const PerftOptions *options, bool has_suite)
{
    int modes = options->divides + options->breaks_down + (options->against != NULL);

    if (has_suite && (call->count > 0 || options->fen || options->moves || modes > 0))
        command_usage_error(
            call,
            "--suite goes without DEPTH, --fen, --moves, --divide, --breakdown and --against");
    if (modes > 1)
        command_usage_error(call, "give only one of --divide, --breakdown and --against");
    if (options->breaks_down && options->settings.hash_mb > 0)
        command_usage_error(call, "--breakdown counts without --hash");
    if (options->against && options->depth == 0)
        command_usage_error(call, "--against needs a DEPTH of at least 1");
    if (options->rules.fairy &&
        (options->settings.hash_mb > 0 || options->moves || modes > options->divides))
        command_usage_error(
            call, "the variant 'fairy' counts without --hash, --moves, --breakdown and --against");
}

static int run_perft(CommandCall *call)
{
    PerftOptions perft = {.settings = {.threads = 1}};
    const char *variant = NULL;
    const char *suite = NULL;
    TextList pieces = {0};
    int max_depth = MAX_PERFT_DEPTH;
    int64_t depth = 0;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &perft.fen, "the position (default: the variant's start)"),
        OPTION_TEXT("moves", "MOVES", &perft.moves, "play these first, such as 'e2e4 e7e5'"),
        OPTION_TEXT("variant", "V", &variant, RULES_VARIANT_HELP),
        OPTION_LIST("piece", "L=WAYS", &pieces, RULES_PIECE_HELP),
        OPTION_FLAG("divide", &perft.divides, "also count after each first move"),
        OPTION_FLAG("breakdown", &perft.breaks_down,
                    "count captures, checks and so on at each depth"),
        OPTION_TEXT("against", "ENGINE", &perft.against,
                    "find where an engine's 'go perft' differs"),
        OPTION_INT("threads", "N", &perft.settings.threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT("hash", "MB", &perft.settings.hash_mb, 0, MAX_HASH_MB,
                   "remember counts in a table (default 0: none)"),
        OPTION_TEXT("suite", "FILE", &suite,
                    "check lines of 'FEN ;D1 n ;D2 n' or 'FEN,n,n' instead"),
        OPTION_INT("max-depth", "D", &max_depth, 1, MAX_PERFT_DEPTH, "check a suite no deeper"),
        OPTIONS_END};
    bool agrees = true;
    Error error;

    command_parse(call, options);
    if (!suite && (call->count == 0 ||
                   !word_to_integer(word_of(call->arguments[0]), 0, MAX_PERFT_DEPTH, &depth)))
        command_usage_error(call, "give a DEPTH from 0 to %d, or --suite FILE", MAX_PERFT_DEPTH);
    perft.depth = (int)depth;
    if (!rules_init(&perft.rules, variant, &pieces, &error))
        return command_fail(call, &error);
    check_usage(call, &perft, suite != NULL);
    if (suite)
        return check_suite(call, &perft, suite, max_depth);
    if (!(perft.rules.fairy ? run_fairy(&perft, &error)
                            : run_from_position(&perft, &agrees, &error)))
        return command_fail(call, &error);
    return agrees ? STATUS_OK : STATUS_FAILED;
}

const Command perft_command = {
    .name = "perft",
    .summary = "Count the leaves of the tree of legal moves",
    .operands = "[DEPTH]",
    .max_operands = 1,
    .example = "torres perft 6 --divide",
    .run = run_perft,
};
