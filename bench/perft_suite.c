#include "bench/perft_suite.h"

#include <inttypes.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/progress.h"
#include "board/base/text_reader.h"
#include "board/notation/epd.h"
#include "board/perft/perft.h"

/* What one line expects. */
typedef struct Expectation {
    bool given[MAX_PERFT_DEPTH + 1];
    LeafCount leaves[MAX_PERFT_DEPTH + 1];
    Word id;
} Expectation;

static bool expect(Expectation *expectation, int64_t depth, Word count)
{
    LeafCount leaves = 0;

    if (depth > MAX_PERFT_DEPTH || !leaf_count_parse(&leaves, count) ||
        (expectation->given[depth] && expectation->leaves[depth] != leaves))
        return false;
    expectation->given[depth] = true;
    expectation->leaves[depth] = leaves;
    return true;
}

static bool read_operations(Expectation *expectation, const char *cursor, Error *error)
{
    for (EpdOperation operation; epd_next_operation(&cursor, &operation);) {
        Word opcode = operation.opcode;
        bool is_comment =
            opcode.length == 2 && opcode.start[0] == 'c' && text_is_digit(opcode.start[1]);
        int64_t depth = 0;

        if (word_is(opcode, "id"))
            expectation->id = operation.operands;
        else if (!is_comment && (!strchr("Dd", opcode.start[0]) ||
                                 !word_to_integer((Word){opcode.start + 1, opcode.length - 1}, 0,
                                                  MAX_PERFT_DEPTH, &depth) ||
                                 !expect(expectation, depth, operation.operands)))
            return error_set(error, "'%.*s %.*s' is not a count such as 'D2 400'",
                             WORD_SHOWN(opcode), WORD_SHOWN(operation.operands));
    }
    return true;
}

static bool read_commas(Expectation *expectation, char *list, Error *error)
{
    for (int depth = 1; list; depth++) {
        char *comma = strchr(list, ',');

        if (comma)
            *comma++ = '\0';

        Word count = word_of(text_trim(list));

        if (count.length > 0 && !expect(expectation, depth, count))
            return error_set(error, "'%.*s' is not a count for depth %d", WORD_SHOWN(count), depth);
        list = comma;
    }
    return true;
}

static void cut_comment(char *line)
{
    bool quoted = false;

    for (; *line && (quoted || (*line != '#' && strncmp(line, "//", 2) != 0)); line++)
        quoted ^= *line == '"';
    *line = '\0';
}

/* Leaves only the FEN in `line`. The operations may begin without a semicolon, as EPD has it. */
static bool read_line(Expectation *expectation, char *line, Error *error)
{
    cut_comment(line);

    char *end = line + strcspn(line, ";,");

    for (char *space = line; space < end && (space = strchr(space + 1, ' ')) && space < end;) {
        if (strncmp(space, " id ", 4) == 0 || (space[1] == 'D' && text_is_digit(space[2])))
            end = space;
    }

    char separator = *end;

    *end = '\0';
    return !separator || (separator == ',' ? read_commas(expectation, end + 1, error)
                                           : read_operations(expectation, end + 1, error));
}

static bool check_counts(const Expectation *expectation, const char *fen, int max_depth,
                         PerftCounter counter, Error *error)
{
    bool checked = false;
    LeafCount leaves = 0;

    for (int depth = 0; depth <= MAX_PERFT_DEPTH; depth++) {
        if (!expectation->given[depth])
            continue;
        if (depth > max_depth)
            return checked ||
                   error_set(error,
                             "not checked, as its first count is at depth %d, beyond --max-depth",
                             depth);
        if (!counter.count(counter.context, fen, depth, &leaves, error))
            return false;
        if (leaves != expectation->leaves[depth])
            return error_set(error, "depth %d has %s leaves, not %s", depth,
                             leaf_count_format(leaves).text,
                             leaf_count_format(expectation->leaves[depth]).text);
        checked = checked || depth > 0 || max_depth == MAX_PERFT_DEPTH;
    }
    return checked || error_set(error, "no count such as ';D2 400' follows the position");
}

static bool check_line(char *line, int max_depth, PerftCounter counter, Error *error)
{
    Expectation expectation = {0};

    if (read_line(&expectation, line, error) &&
        check_counts(&expectation, line, max_depth, counter, error))
        return true;
    return expectation.id.length > 0 && error_prefix(error, "%.*s", WORD_SHOWN(expectation.id));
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
