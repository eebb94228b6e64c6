/* The text reader, FEN, EPD and Forsyth notation. */
#include <stdlib.h>

#include "board/movegen.h"
#include "board/notation/epd.h"
#include "board/notation/forsyth.h"
#include "eval/classical.h"
#include "tests/fuzz/harness.h"

static void expect_fen_reads_back(const Position *position, Variant variant)
{
    FenText fen = fen_format(position);
    Position again;

    EXPECT(fen_parse(&again, fen.text, variant, NULL));
    expect_same_position(position, &again);
    EXPECT(strcmp(fen.text, fen_format(&again).text) == 0);
}

/* Whatever is accepted, however unreachable in a game, must be safe to play from. */
static void expect_playable(const Position *position, Variant variant)
{
    MoveList list;

    expect_fen_reads_back(position, variant);
    EXPECT(abs(classical_evaluate(position)) <= SCORE_MAX_EVAL);
    movegen_all(position, &list);
    EXPECT(list.count == movegen_count(position));
    for (int i = 0; i < list.count; i++) {
        Position child;

        EXPECT(move_is_legal(position, list.moves[i]));
        position_make(&child, position, list.moves[i]);
        expect_fen_reads_back(&child, variant);
    }
}

static void read_epd(const char *line, Variant variant)
{
    Error error = {""};
    Position position;
    MoveList best;
    Epd epd;
    bool is_fen = accepted(fen_parse(&position, line, variant, &error), &error);

    if (!accepted(epd_parse(&epd, line, variant, &error), &error)) {
        EXPECT(!is_fen);
        return;
    }
    if (is_fen)
        expect_same_position(&position, &epd.position);
    expect_playable(&epd.position, variant);
    if (accepted(epd_moves(&epd, "bm", &best, &error), &error)) {
        for (int i = 0; i < best.count; i++)
            EXPECT(move_is_legal(&epd.position, best.moves[i]));
    }
}

static void read_lines(TextReader *reader, Variant variant)
{
    Error error = {""};
    ReadStatus status = READ_OK;

    for (char *line; (status = text_reader_next_entry(reader, &line, &error)) == READ_OK;) {
        char *exact = fuzz_text(line, strlen(line));

        read_epd(exact, variant);
        free(exact);
    }
    accepted(status == READ_END, &error);
    text_reader_destroy(reader);
}

static void read_forsyth(TextReader *reader)
{
    Error error = {""};
    Position position;

    if (accepted(forsyth_read(&position, reader, &error), &error))
        expect_playable(&position, VARIANT_CHESS);
    text_reader_destroy(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    read_lines(fuzz_reader(bytes, size), size % 2 ? VARIANT_SMALL : VARIANT_CHESS960);
    read_forsyth(fuzz_reader(bytes, size));
    return 0;
}
