/* PGN. Every game that is read can be written, and what is written is a fixed point. */
#include <stdlib.h>

#include "board/pgn/pgn_reader.h"
#include "board/pgn/pgn_writer.h"
#include "tests/fuzz/harness.h"

static void expect_reads_back(const PgnGame *pgn, const TextBuffer *written)
{
    PgnReader *reader = pgn_reader_create_from_memory("", written->text, written->length, NULL);
    TextBuffer rewritten = {0};

    EXPECT(pgn_reader_next(reader, NULL) == PGN_GAME);

    const PgnGame *again = pgn_reader_game(reader);

    EXPECT(pgn_plies(again) == pgn_plies(pgn) && again->result == pgn->result);
    expect_same_position(pgn_position(again), pgn_position(pgn));
    EXPECT(pgn_format(&rewritten, again, NULL));
    if (strcmp(rewritten.text, written->text) != 0)
        fprintf(stderr, "First:\n%sThen:\n%s", written->text, rewritten.text);
    EXPECT(strcmp(rewritten.text, written->text) == 0);
    EXPECT(pgn_reader_next(reader, NULL) == PGN_END);
    text_buffer_release(&rewritten);
    pgn_reader_destroy(reader);
}

static void check_game(const PgnGame *pgn, bool is_utf8)
{
    Game *game = pgn_to_game(pgn, NULL);
    TextBuffer written = {0};

    EXPECT(game);
    expect_same_position(game_position(game), pgn_position(pgn));
    EXPECT(pgn_format(&written, pgn, NULL));
    if (is_utf8)
        expect_utf8(written.text);
    expect_reads_back(pgn, &written);
    text_buffer_release(&written);
    game_destroy(game);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    PgnReader *reader = pgn_reader_create_from_memory("input", bytes, size, NULL);
    char *text = strndup((const char *)bytes, size);
    bool is_utf8 = strlen(text) == size && text_is_utf8(text); /* Other bytes pass through. */
    Error error = {""};

    for (PgnStatus status; (status = pgn_reader_next(reader, &error)) != PGN_END;) {
        if (accepted(status == PGN_GAME, &error))
            check_game(pgn_reader_game(reader), is_utf8);
    }
    free(text);
    pgn_reader_destroy(reader);
    return 0;
}
