#include <inttypes.h>
#include <stdlib.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/text_reader.h"
#include "board/base/thread.h"
#include "engine/compose/lines.h"
#include "engine/compose/mate_claim.h"
#include "engine/compose/solution.h"
#include "search/searcher.h"

enum { DEFAULT_TABLE_MB = 64 };

typedef struct SolveRun {
    const CommandCall *call;
    VariantRules rules;
    MateSolver solver;
    int mate;
    int64_t movetime_ms;
    bool shows_tree;
    const char *encoding;
    Progress progress;
} SolveRun;

typedef struct SolveCounts {
    int64_t proved, tried, unreadable, passed_over;
} SolveCounts;

static void show_progress(void *context, int length, int moves_begun, int moves)
{
    progress_show(context, "mate in %d: first move %d of %d", length, moves_begun, moves);
}

static void begin_problem(SolveRun *run)
{
    proof_table_clear(run->solver.table);
    run->solver.deadline_ms = run->movetime_ms ? clock_now_ms() + run->movetime_ms : 0;
}

static void solve(SolveRun *run, Solution *solution, const FairyPosition *position, int limit)
{
    begin_problem(run);
    solution_find(solution, &run->solver, position, limit);
    progress_clear(&run->progress);
}

static MoveText move_text(const SolveRun *run, Move move)
{
    return coordinates_format(move, run->rules.variant == VARIANT_CHESS960);
}

/* False if a tree was cut short. */
static bool print_keys(const SolveRun *run, const FairyPosition *position, const Solution *solution)
{
    Prover prover;

    prover_init(&prover, run->solver.table, run->solver.deadline_ms);
    for (int i = 0; i < solution->count; i++) {
        KeyMove key = solution->keys[i];

        printf("key %s mate %d\n", move_text(run, key.move).text, key.length);
        if (run->shows_tree)
            lines_print_tree(stdout, &prover, position, key.move, key.length,
                             run->rules.variant == VARIANT_CHESS960);
    }
    return !prover.gave_up;
}

static bool solve_fen(SolveRun *run, const char *fen, Error *error)
{
    const char *cause = "out of time";
    FairyPosition position;
    Solution solution;

    if (!rules_parse_fen(&run->rules, &position, fen, error))
        return error_prefix(error, "--fen");
    solve(run, &solution, &position, run->mate);

    bool whole_tree = print_keys(run, &position, &solution);

    if (interrupt_requested())
        cause = "interrupted";
    if (solution.gave_up)
        return error_set(error, "%s; only mates in up to %d were searched in full", cause,
                         solution.searched);
    if (solution.count == 0)
        printf("no mate in %d\n", run->mate);
    return whole_tree || error_set(error, "%s; the tree is not complete", cause);
}

/* ---- Files. Each check prints the rest of its line, and says whether the claim is proved. */

static bool check_loss(SolveRun *run, const MateClaim *claim)
{
    Prover prover;

    begin_problem(run);
    prover_init(&prover, run->solver.table, run->solver.deadline_ms);

    int length = prover_defend(&prover, &claim->position, -claim->length);

    if (length != NO_MATE)
        printf("%s mate %d\n", length == -claim->length ? "proved" : "wrong", -length);
    else if (prover.gave_up)
        puts("unfinished");
    else
        printf("wrong no mate in %d\n", claim->length);
    return length != NO_MATE && length == -claim->length;
}

static bool report_win(const SolveRun *run, const MateClaim *claim, const Solution *solution)
{
    if (solution->count == 0) {
        printf(solution->gave_up ? "unfinished\n" : "wrong no mate in %d\n", claim->length);
        return false;
    }

    bool proved = solution->keys[0].length == claim->length;

    for (int i = 0; proved && i < claim->keys.count; i++) {
        if (solution_length_of(solution, claim->keys.moves[i]) == NO_MATE) {
            printf(solution->gave_up ? "unfinished\n" : "wrong bm %s\n",
                   move_text(run, claim->keys.moves[i]).text);
            return false;
        }
    }
    printf("%s mate %d key", proved ? "proved" : "wrong", solution->keys[0].length);
    for (int i = 0; i < solution->count; i++)
        printf(" %s", move_text(run, solution->keys[i].move).text);
    puts(solution->gave_up ? " ..." : "");
    return proved;
}

static void check_claim(SolveRun *run, const MateClaim *claim, int64_t line_number,
                        SolveCounts *counts)
{
    Solution solution;

    if (run->mate && abs(claim->length) > run->mate) {
        counts->passed_over++;
        return;
    }
    if (claim->length > 0)
        solve(run, &solution, &claim->position, claim->length);
    printf("line %" PRId64 " ", line_number);
    counts->tried++;
    counts->proved +=
        claim->length > 0 ? report_win(run, claim, &solution) : check_loss(run, claim);
    fflush(stdout);
}

static int check_file(SolveRun *run, const char *path)
{
    Error error;
    TextReader *reader = text_reader_create(path, &error);
    ReadStatus status = READ_OK;
    SolveCounts counts = {0};
    char *line = NULL;

    if (!reader || !text_reader_set_encoding(reader, run->encoding, &error)) {
        text_reader_destroy(reader);
        return command_fail(run->call, &error);
    }
    run->solver.shortest_only = true;
    while (!interrupt_requested() && !ferror(stdout) &&
           (status = text_reader_next_entry(reader, &line, &error)) == READ_OK) {
        MateClaim claim;

        if (mate_claim_parse(&claim, line, &run->rules, &error)) {
            check_claim(run, &claim, text_reader_line_number(reader), &counts);
        } else {
            counts.unreadable++;
            text_reader_blame(reader, &error);
            command_fail(run->call, &error);
        }
    }
    text_reader_destroy(reader);
    if (status == READ_END && counts.tried + counts.unreadable + counts.passed_over == 0) {
        error_set(&error, "%s: there is no position in it", file_name(path));
        return command_fail(run->call, &error);
    }
    printf("proved %" PRId64 " of %" PRId64 "\n", counts.proved, counts.tried);
    if (status == READ_OK)
        error_set(&error, interrupt_requested() ? "interrupted" : "stopped before the end");
    if (status != READ_END)
        return command_fail(run->call, &error);
    return counts.unreadable || counts.proved < counts.tried ? STATUS_FAILED : STATUS_OK;
}

static int run_solve(CommandCall *call)
{
    SolveRun run = {.call = call, .solver = {.threads = 1, .on_progress = show_progress}};
    const char *fen = NULL;
    const char *variant = NULL;
    TextList pieces = {0};
    int table_mb = DEFAULT_TABLE_MB;
    const Option options[] = {
        OPTION_TEXT("fen", "FEN", &fen, "the position; the side to move attacks"),
        OPTION_INT("mate", "N", &run.mate, 1, MAX_MATE_MOVES,
                   "the most moves; in a FILE, longer problems are passed over"),
        OPTION_FLAG("tree", &run.shows_tree, "show every defence and its answer"),
        OPTION_TEXT("variant", "V", &variant, RULES_VARIANT_HELP),
        OPTION_LIST("piece", "L=MOVES", &pieces, RULES_PIECE_HELP),
        OPTION_INT64("movetime", "MS", &run.movetime_ms, 1, INT32_MAX,
                     "give up on a problem after this long (default: never)"),
        OPTION_ENCODING(&run.encoding),
        OPTION_INT("threads", "N", &run.solver.threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT("hash", "MB", &table_mb, 1, MAX_HASH_MB, "for the proof table (default 64)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (call->count > 0 && (fen || run.shows_tree))
        command_usage_error(call, "a FILE goes without --fen and --tree");
    if (call->count == 0 && (!fen || !run.mate))
        command_usage_error(call, "give --mate N and --fen FEN, or an EPD FILE");
    if (!rules_init(&run.rules, variant, &pieces, &error))
        return command_fail(call, &error);
    run.solver.context = &run.progress;
    run.solver.table = proof_table_create(table_mb, &error);
    if (!run.solver.table)
        return command_fail(call, &error);
    interrupt_catch();

    int status = STATUS_OK;

    if (call->count > 0)
        status = check_file(&run, call->arguments[0]);
    else if (!solve_fen(&run, fen, &error))
        status = command_fail(call, &error);
    proof_table_destroy(run.solver.table);
    return status;
}

const Command solve_command = {
    .name = "solve",
    .summary = "Prove a forced mate, or check the mates in an EPD file",
    .operands = "[FILE]",
    .max_operands = 1,
    .details = "Prints 'key MOVE mate K' for every first move that mates in at most N, or\n"
               "'no mate in N'. In a FILE, each dm must be the shortest mate and each bm a key.",
    .example = "torres solve --mate 2 --tree --fen '7k/8/5K2/8/8/8/8/R7 w - -'",
    .run = run_solve,
};
