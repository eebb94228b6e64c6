/* Binary records of moves: sample files, which start with their name, and Polyglot books. */
#include <stdlib.h>

#include "board/book/book.h"
#include "board/book/polyglot.h"
#include "board/movegen.h"
#include "board/notation/fen.h"
#include "eval/samples.h"
#include "tests/fuzz/harness.h"

/* ---- Books. */

static void consult(const uint8_t *bytes, size_t size, const Position *position)
{
    Error error = {""};
    Book *book = book_open_memory(bytes, size, &error);
    Random random = random_stream(size, 0);
    BookMoves list;

    if (!accepted(book != NULL, &error))
        return;
    book_moves(book, position, &list);
    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i].move;

        EXPECT(move_is_legal(position, move));
        EXPECT(polyglot_move(position, polyglot_move_code(move)) == move);
        EXPECT(i == 0 || list.moves[i].weight <= list.moves[i - 1].weight);
    }
    EXPECT((book_pick(book, position, &random) == NO_MOVE) == (list.total_weight == 0));
    book_close(book);
}

/* No fuzzer would find a position's key, so the book is read again with that in every entry. */
static void read_book(uint8_t *bytes, size_t size)
{
    Position position;

    EXPECT(
        fen_parse(&position, "r3k2r/1P6/8/3pP3/8/2N2Q2/6P1/R3K2R w KQkq d6", VARIANT_CHESS, NULL));
    consult(bytes, size, &position);
    for (size_t at = 0; at + POLYGLOT_ENTRY_BYTES <= size; at += POLYGLOT_ENTRY_BYTES) {
        PolyglotEntry entry = polyglot_entry_read(bytes + at);

        entry.key = polyglot_key(&position);
        polyglot_entry_write(bytes + at, entry);
    }
    consult(bytes, size, &position);
}

/* ---- Samples. docs/formats.md gives the layout. */

static void seal_games(uint8_t *bytes, size_t size)
{
    enum { FIXED_BYTES = 24, SOURCE_BYTES = 16, CHECKSUM_BYTES = 4 };

    for (size_t at = 0; at + FIXED_BYTES <= size; at++) {
        const uint8_t *record = bytes + at;
        bool has_source = memcmp(record, "GAM2", 4) == 0;
        size_t checked = FIXED_BYTES + has_source * SOURCE_BYTES + record[6] +
                         4 * (size_t)(record[4] | record[5] << 8);

        if ((has_source || memcmp(record, "GAME", 4) == 0) && at + checked + CHECKSUM_BYTES <= size)
            fuzz_seal(bytes + at, checked);
    }
}

static void expect_game_reads_back(const SampleGame *game)
{
    const char *path = fuzz_scratch_path(1);
    size_t plies = (size_t)game->plies;
    SampleGame again;
    SampleLog log;

    remove(path);
    EXPECT(sample_log_open(&log, path, game->seed, NULL) && sample_log_append(&log, game, NULL));
    sample_log_close(&log);

    SampleReader *reader = sample_reader_create(path, NULL);

    EXPECT(reader && sample_reader_next(reader, &again, NULL) == READ_OK);
    expect_same_position(&again.start, &game->start);
    EXPECT(again.plies == game->plies && again.result == game->result);
    EXPECT(again.seed == game->seed && again.number == game->number);
    EXPECT(memcmp(again.moves, game->moves, plies * sizeof *game->moves) == 0);
    EXPECT(memcmp(again.scores, game->scores, plies * sizeof *game->scores) == 0);
    sample_reader_destroy(reader);
}

static void read_samples(uint8_t *bytes, size_t size)
{
    Error error = {""};
    SampleGame game;

    seal_games(bytes, size);

    SampleReader *reader = sample_reader_create(fuzz_file(bytes, size), &error);

    if (!accepted(reader != NULL, &error))
        return;
    while (sample_reader_next(reader, &game, NULL) == READ_OK)
        expect_game_reads_back(&game);
    EXPECT(sample_reader_damaged_bytes(reader) <= (int64_t)size);
    sample_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    char *copy = fuzz_text(bytes, size);

    if (strncmp(copy, "TORRES", 6) == 0)
        read_samples((uint8_t *)copy, size);
    else
        read_book((uint8_t *)copy, size);
    free(copy);
    return 0;
}
