/* The form of the arguments and of the output is OpenBench's. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include "board/base/command.h"
#include "board/base/text_reader.h"
#include "board/movegen.h"
#include "board/notation/epd.h"
#include "engine/selfplay/opening.h"

typedef struct GenfensOptions {
    int64_t count;
    uint64_t seed;
    const char *book; /* NULL for none. */
} GenfensOptions;

enum { MAX_OPENINGS = 1 << 20 };

static GenfensOptions read_options(const CommandCall *call)
{
    GenfensOptions options = {0};

    if (!word_to_integer(word_of(call->arguments[0]), 1, MAX_OPENINGS, &options.count))
        command_usage_error(call, "N is a whole number from 1 to %d", MAX_OPENINGS);
    for (int i = 1; i < call->count; i += 2) {
        Word key = word_of(call->arguments[i]);
        const char *value = i + 1 < call->count ? call->arguments[i + 1] : "";
        char *end = NULL;

        errno = 0;
        if (word_is(key, "seed") && text_is_digit(*value))
            options.seed = strtoull(value, &end, 10); /* OpenBench uses all 64 bits. */
        if (word_is(key, "book") && *value)
            options.book = word_is(word_of(value), "None") ? NULL : value;
        else if (!end || *end || errno == ERANGE)
            command_usage_error(call, "expected 'seed S' or 'book FILE', not '%.*s %.40s'",
                                WORD_SHOWN(key), value);
    }
    return options;
}

/* A fair sample of at most `wanted` positions from a book of any length. Returns their number. */
static int sample_book(Position *starts, int wanted, const char *path, Random *random, Error *error)
{
    TextReader *reader = text_reader_create(path, error);
    ReadStatus status = READ_FAILED;
    uint64_t seen = 0;
    char *line = NULL;

    while (reader && (status = text_reader_next_entry(reader, &line, error)) == READ_OK) {
        uint64_t slot =
            seen < (uint64_t)wanted ? seen : scale_to_range(random_next(random), seen + 1);
        Epd epd;

        if (!epd_parse(&epd, line, VARIANT_CHESS960, error) ||
            (movegen_count(&epd.position) == 0 && !error_set(error, "the game is over"))) {
            text_reader_blame(reader, error);
            break;
        }
        if (slot < (uint64_t)wanted)
            starts[slot] = epd.position;
        seen++;
    }
    text_reader_destroy(reader);
    if (status == READ_END && seen == 0)
        error_set(error, "%s: there is no position in it", path);
    return status == READ_END ? (int)int64_min((int64_t)seen, wanted) : 0;
}

static int run_genfens(CommandCall *call)
{
    command_parse(call, (const Option[]){OPTIONS_END});

    GenfensOptions options = read_options(call);
    Random random = random_stream(options.seed, 0);
    Position *starts = malloc((options.book ? (size_t)options.count : 1) * sizeof *starts);
    Error error = {"out of memory"};
    int count = starts != NULL;

    if (starts && options.book)
        count = sample_book(starts, (int)options.count, options.book, &random, &error);
    else if (starts)
        position_start(starts);

    for (int i = 0; count > 0 && i < options.count && !ferror(stdout); i++) {
        Position opening;

        opening_randomize(&opening, &starts[i % count], &random);
        printf("info string genfens %s\n", fen_format(&opening).text);
    }
    free(starts);
    return count > 0 ? STATUS_OK : command_fail(call, &error);
}

const Command genfens_command = {
    .name = "genfens",
    .summary = "Print random openings, as OpenBench asks for them",
    .operands = "N [seed S] [book FILE|None]",
    .min_operands = 1,
    .max_operands = 5,
    .details = "Each is a few random moves from the start, or from a position of an EPD book.",
    .example = "torres genfens 100 seed 7 book None",
    .run = run_genfens,
};
