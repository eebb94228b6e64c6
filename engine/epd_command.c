#include <inttypes.h>
#include <stdio.h>

#include "board/base/command.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/text_reader.h"
#include "board/base/thread.h"
#include "board/notation/epd.h"
#include "board/notation/san.h"
#include "search/searcher.h"

enum { DEFAULT_NODES = 1000000 };

/* A solution meets every condition that the line has. */
typedef struct TestPosition {
    Epd epd;
    MoveList best, avoided;
    int mate_moves; /* Negative if the side to move is the one mated; 0 if not asked. */
} TestPosition;

typedef struct TestSuite {
    Searcher *searcher;
    Limits limits;
    Variant variant;
    const char *encoding;
    int64_t solved, tried, unreadable;
} TestSuite;

static bool read_test(TestPosition *test, const char *line, Variant variant, Error *error)
{
    if (!epd_parse(&test->epd, line, variant, error) ||
        !epd_moves(&test->epd, "bm", &test->best, error) ||
        !epd_moves(&test->epd, "am", &test->avoided, error))
        return false;
    if (!epd_mate_moves(&test->epd, MAX_PLY, &test->mate_moves, error))
        return false;
    return test->best.count || test->avoided.count || test->mate_moves ||
           error_set(error, "the position has no bm, am or dm");
}

static bool solves(const SearchReport *report, const TestPosition *test)
{
    int64_t found = score_is_mate(report->score) ? score_mate_moves(report->score) : 0;
    int64_t asked = test->mate_moves;

    if (asked && (found * asked <= 0 || found * found > asked * asked))
        return false;
    return (test->best.count == 0 || move_list_has(&test->best, report->best_move)) &&
           !move_list_has(&test->avoided, report->best_move);
}

static void attempt(TestSuite *suite, const TestPosition *test, int64_t line_number)
{
    SearchRequest request = {.position = &test->epd.position, .limits = suite->limits};
    char id[64] = "";
    Word name;

    request.limits.mate = test->mate_moves > 0 ? test->mate_moves : 0;
    searcher_clear(suite->searcher);

    SearchReport report = searcher_run(suite->searcher, &request);
    bool solved = solves(&report, test);
    bool mates = score_is_mate(report.score);

    suite->tried++;
    suite->solved += solved;
    if (epd_find(&test->epd, "id", &name))
        snprintf(id, sizeof id, " %.*s", name.length, name.start);
    text_blank_controls(id);
    printf("line %" PRId64 " %s %s %s %d%s\n", line_number, solved ? "solved" : "missed",
           san_format(request.position, report.best_move).text, mates ? "mate" : "cp",
           mates ? score_mate_moves(report.score) : wdl_centipawns(report.wdl_model, report.score),
           id);
    fflush(stdout);
}

static bool attempt_all(TestSuite *suite, const CommandCall *call, Error *error)
{
    TextReader *reader = text_reader_create(call->arguments[0], error);
    ReadStatus status = READ_OK;
    char *line = NULL;

    if (!reader || !text_reader_set_encoding(reader, suite->encoding, error)) {
        text_reader_destroy(reader);
        return false;
    }
    interrupt_catch();
    while (!interrupt_requested() && !ferror(stdout) &&
           (status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        TestPosition test;

        if (read_test(&test, line, suite->variant, error)) {
            attempt(suite, &test, text_reader_line_number(reader));
        } else {
            suite->unreadable++;
            text_reader_blame(reader, error);
            command_fail(call, error);
        }
    }
    text_reader_destroy(reader);
    if (status == READ_END && suite->tried + suite->unreadable == 0)
        return error_set(error, "%s: there is no position in it", file_name(call->arguments[0]));
    printf("solved %" PRId64 " of %" PRId64 "\n", suite->solved, suite->tried);
    return status == READ_END || (status == READ_OK && error_set(error, "stopped before the end"));
}

static int run_epd(CommandCall *call)
{
    TestSuite suite = {0};
    const char *variant = "chess";
    int threads = 1;
    int hash_mb = DEFAULT_HASH_MB;
    const Option options[] = {
        OPTION_INT64("nodes", "N", &suite.limits.nodes, 1, INT64_MAX,
                     "for each position (default 1000000)"),
        OPTION_INT64("movetime", "MS", &suite.limits.movetime_ms, 1, INT32_MAX,
                     "a time for each position instead"),
        OPTION_TEXT("variant", "V", &variant, "chess (default), chess960 or small"),
        OPTION_ENCODING(&suite.encoding),
        OPTION_INT("threads", "N", &threads, 1, MAX_THREADS, "(default 1)"),
        OPTION_INT("hash", "MB", &hash_mb, 1, MAX_HASH_MB, "(default 16)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (!limits_are_bounded(&suite.limits))
        suite.limits.nodes = DEFAULT_NODES;
    suite.searcher = searcher_create(hash_mb, &error);

    bool done = suite.searcher && searcher_set_threads(suite.searcher, threads, &error) &&
                variant_parse(&suite.variant, variant, &error) && attempt_all(&suite, call, &error);

    searcher_destroy(suite.searcher);
    if (!done)
        return command_fail(call, &error);
    return suite.unreadable ? STATUS_FAILED : STATUS_OK;
}

const Command epd_command = {
    .name = "epd",
    .summary = "Score the engine on a test suite of bm, am and dm positions",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .details = "A line that cannot be read is reported and skipped, and the exit status is then 1.",
    .example = "torres epd suite.epd --movetime 500",
    .run = run_epd,
};
