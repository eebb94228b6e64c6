#include "bench/perft_suite.h"

#include <inttypes.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/progress.h"
#include "board/base/text_reader.h"
#include "board/notation/epd.h"
#include "board/perft.h"

static bool check_line(char *line, int max_depth, PerftCounter counter, Error *error)
{
    char *semicolon = strchr(line, ';');
    const char *cursor = semicolon ? semicolon + 1 : "";
    bool has_counts = false;

    if (semicolon)
        *semicolon = '\0';
    for (EpdOperation operation; epd_next_operation(&cursor, &operation); has_counts = true) {
        Word opcode = operation.opcode;
        int64_t depth = 0;
        int64_t expected = 0;
        uint64_t leaves = 0;

        if (!strchr("Dd", opcode.start[0]) ||
            !word_to_integer((Word){opcode.start + 1, opcode.length - 1}, 0, MAX_PERFT_DEPTH,
                             &depth) ||
            !word_to_integer(operation.operands, 0, INT64_MAX, &expected))
            return error_set(error, "'%.*s %.*s' is not a count such as 'D2 400'",
                             WORD_SHOWN(opcode), WORD_SHOWN(operation.operands));

        /* Beyond the greatest depth the position is still read, at depth 0. */
        if (!counter.count(counter.context, line, depth > max_depth ? 0 : (int)depth, &leaves,
                           error))
            return false;
        if (depth <= max_depth && leaves != (uint64_t)expected)
            return error_set(error, "depth %" PRId64 " has %" PRIu64 " leaves, not %" PRId64, depth,
                             leaves, expected);
    }
    return has_counts || error_set(error, "no count such as ';D2 400' follows the position");
}

bool perft_suite_run(PerftTally *tally, const char *path, int max_depth, PerftCounter counter,
                     FILE *log, Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    PerftTally sum = {0};
    Progress progress = {0};
    ReadStatus status = READ_FAILED;
    char *line = NULL;

    while (reader && (status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        Error fault;

        progress_show(&progress, "position %" PRId64, sum.passed + sum.failed + 1);
        if (check_line(line, max_depth, counter, &fault)) {
            sum.passed++;
        } else {
            sum.failed++;
            text_reader_blame(reader, &fault);
            progress_clear(&progress);
            fprintf(log, "%s\n", fault.message);
        }
    }
    progress_clear(&progress);
    text_reader_destroy(reader);
    if (status != READ_END)
        return false;
    *tally = sum;
    return sum.passed + sum.failed > 0 ||
           error_set(error, "%s: there is no position in it", file_name(path));
}
