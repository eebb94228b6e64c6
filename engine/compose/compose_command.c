#include <inttypes.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/random.h"
#include "board/base/thread.h"
#include "board/pgn/pgn_reader.h"
#include "engine/compose/mining.h"
#include "engine/compose/sheet.h"

enum { DEFAULT_COUNT = 10, DEFAULT_PATIENCE = 1000, MAX_COMPOSED_MATE = 10 };

typedef struct ComposeRun {
    const CommandCall *call;
    VariantRules rules;
    int length, count, threads;
    const char *fen, *html;
    int64_t seed, patience;
    TextList files;
    PgnOptions pgn_options;
    bool every_position;

    Composer *composer;
    Progress progress;
    bool failed;
} ComposeRun;

static void report_failure(ComposeRun *run, const Error *error)
{
    progress_clear(&run->progress);
    command_fail(run->call, error);
    run->failed = true;
}

static bool print_problem(void *context, const Problem *problem)
{
    ComposeRun *run = context;

    if (run->html && strcmp(run->html, "-") == 0)
        return true;
    progress_clear(&run->progress);
    problem_print_epd(stdout, problem);
    return fflush(stdout) == 0;
}

static void show_progress(void *context, int problems, int64_t tried)
{
    ComposeRun *run = context;

    progress_show(&run->progress, "%d problems from %" PRId64 " %s", problems, tried,
                  run->files.count ? "positions" : "games");
}

/* Problems of another variant could not be read back under this one, so such games are left. */
static bool mine_file(ComposeRun *run, const char *path, Error *error)
{
    GameMiner miner = {run->composer, &run->rules.piece_set, run->length, run->every_position};
    PgnReader *reader = pgn_reader_create_with(path, run->pgn_options, error);
    PgnStatus status = PGN_GAME;
    int64_t foreign_games = 0;
    bool going = true;

    if (!reader)
        return false;
    while (going && !composer_is_done(miner.composer) &&
           (status = pgn_reader_next(reader, error)) != PGN_END) {
        const PgnGame *pgn = pgn_reader_game(reader);

        if (status == PGN_GAME && pgn_reader_warning(reader))
            command_warn(run->call, "warning: %s", pgn_reader_warning(reader));
        if (status == PGN_BROKEN)
            report_failure(run, error);
        else if (pgn->variant == VARIANT_CHESS || pgn->variant == run->rules.variant)
            going = mining_offer_game(&miner, pgn, error);
        else
            foreign_games++;
    }
    pgn_reader_destroy(reader);
    if (foreign_games > 0) {
        progress_clear(&run->progress);
        command_warn(run->call,
                     "%s: passed over %" PRId64 " of its games; they need another --variant",
                     file_name(path), foreign_games);
    }
    return going && composer_flush(miner.composer, error);
}

static void gather_problems(ComposeRun *run)
{
    Error error;

    for (int i = 0; i < run->files.count; i++) {
        if (!mine_file(run, run->files.items[i], &error))
            report_failure(run, &error);
    }
    if (run->files.count == 0 &&
        !composer_play(run->composer, run->fen, (uint64_t)run->seed, run->patience, &error))
        report_failure(run, &error);
    progress_clear(&run->progress);
}

/* The sheet is opened first, so that a bad path is known before the work. */
static bool compose(ComposeRun *run, Error *error)
{
    NewFile sheet = {0};
    int count = 0;

    if (run->html &&
        (!file_may_replace(run->html, &sheet_kind, run->files.items, run->files.count, error) ||
         !new_file_open(&sheet, run->html, error)))
        return false;
    interrupt_catch();
    gather_problems(run);

    const Problem *problems = composer_problems(run->composer, &count);

    if (count == 0 && !run->failed)
        fprintf(stderr, "%s: no problem was found%s\n", run->call->program,
                run->files.count && !run->every_position ? "; --every-position looks further" : "");
    if (!run->html)
        return true;
    if (count == 0) {
        new_file_abandon(&sheet);
        return true;
    }
    sheet_write(sheet.stream, problems, count, run->length);
    return new_file_commit(&sheet, error);
}

static void check_usage(const ComposeRun *run)
{
    const CommandCall *call = run->call;

    if (run->length == 0)
        command_usage_error(call, "give --mate N");
    if (run->length == 1)
        command_usage_error(call, "--mate must be 2 or more, as a key may not give check");
    if (run->files.count > 0 && run->fen)
        command_usage_error(call, "--from goes without --fen");
    if (run->files.count == 0 && run->every_position)
        command_usage_error(call, "--every-position needs --from");
}

static int run_compose(CommandCall *call)
{
    ComposeRun c = {
        .call = call, .threads = 1, .seed = random_fresh_seed(), .patience = DEFAULT_PATIENCE};
    const char *variant = NULL;
    TextList pieces = {0};
    const Option options[] = {
        OPTION_INT("mate", "N", &c.length, 1, MAX_COMPOSED_MATE, "the length of the mates, from 2"),
        OPTION_INT("count", "K", &c.count, 1, MAX_PROBLEMS, "(default 10; with --from, all)"),
        OPTION_INT64("seed", "S", &c.seed, 0, INT64_MAX, "fixes the games (default: fresh)"),
        OPTION_TEXT("variant", "V", &variant, RULES_VARIANT_HELP),
        OPTION_LIST("piece", "L=MOVES", &pieces, RULES_PIECE_HELP),
        OPTION_TEXT("fen", "START", &c.fen, "where the games start"),
        OPTION_INT64("patience", "GAMES", &c.patience, 1, INT64_MAX,
                     "give up after so many without a new problem (default 1000)"),
        OPTION_LIST("from", "FILE", &c.files, "mine the games of a PGN file; may be repeated"),
        OPTION_FLAG("every-position", &c.every_position,
                    "with --from, also look for mates that were not played"),
        PGN_OPTIONS(&c.pgn_options),
        OPTION_TEXT("html", "FILE", &c.html, "also write a printable sheet with solutions"),
        OPTION_INT("threads", "N", &c.threads, 1, MAX_THREADS, "(default 1)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    check_usage(&c);
    c.pgn_options.needs_utf8 = c.html != NULL;
    if (c.count == 0)
        c.count = c.files.count ? MAX_PROBLEMS : DEFAULT_COUNT;
    if (rules_init(&c.rules, variant, &pieces, &error))
        c.composer = composer_create((ComposeOptions){&c.rules, c.length, c.count, c.threads,
                                                      print_problem, show_progress, &c},
                                     &error);
    if (!c.composer || !compose(&c, &error))
        report_failure(&c, &error);
    composer_destroy(c.composer);
    return c.failed ? STATUS_FAILED : STATUS_OK;
}

const Command compose_command = {
    .name = "compose",
    .summary = "Make mate problems from played or real games",
    .operands = "",
    .details =
        "Steps back from the mate of each game, and keeps the position if it has no shorter\n"
        "mate and one key, which is no capture, check or promotion. Prints EPD.",
    .example = "torres compose --mate 3 --count 12 --seed 1 --html sheet.html",
    .run = run_compose,
};
