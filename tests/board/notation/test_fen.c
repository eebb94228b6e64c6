#include "board/notation/coordinates.h"
#include "board/notation/epd.h"
#include "tests/support/support.h"

static FenText reread(const char *fen, Variant variant)
{
    Position position;
    Error error;

    ck_assert_msg(fen_parse(&position, fen, variant, &error), "%s", error.message);
    return fen_format(&position);
}

START_TEST(a_bad_fen_is_refused_with_its_cause_and_changes_nothing)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"k7/8/8/8/8/8/K7 w - -", "7 ranks"},
        {"k7/8/8/8/8/8/8/K6 w - -", "has 7 squares"},
        {"k7/8/8/8/8/8/8/K8 w - -", "more than 8 squares"},
        {"k7/8/8/8/8/8/8/K6Y w - -", "'Y'"},
        {"k7/8/8/8/8/8/8/K7", "side to move"},
        {"k7/8/8/8/8/8/8/K7 w Z -", "castling"},
        {"k7/8/8/8/8/8/8/K7 w - e9", "en-passant"},
        {"k7/8/8/8/8/8/8/K7 w - - -1 1", "counter"},
        {"k7/8/8/8/8/8/8/K7 w - - 0 1 extra", "'extra'"},
        {"k7/8/8/8/8/8/8/8 w - -", "White has 0 kings"},
        {"k6P/8/8/8/8/8/8/K7 w - -", "pawn on h8"},
        {"k6R/8/8/8/8/8/8/K7 w - -", "Black is in check"},
    };

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(START_FEN);
        Error error;

        ck_assert(!fen_parse(&position, cases[i][0], VARIANT_CHESS, &error));
        assert_contains(error.message, cases[i][1]);
        ck_assert_str_eq(fen_format(&position).text, START_FEN);
    }
}
END_TEST

START_TEST(castling_letters_mean_what_the_variant_says)
{
    const char *fen = "1r1k2r1/8/8/8/8/8/8/RR1K2R1 w KQkq - 0 1";

    assert_contains(reread(fen, VARIANT_CHESS).text, " w - - ");
    assert_contains(reread(fen, VARIANT_CHESS960).text, " w GAgb - ");
    assert_contains(reread("r3k2r/8/8/8/8/8/8/R3K2R b HAh - 3 9", VARIANT_CHESS).text,
                    " b KQk - 3 9");
}
END_TEST

START_TEST(an_en_passant_square_stays_only_if_the_capture_is_legal)
{
    assert_contains(reread("7k/8/8/3pP3/8/8/8/K7 w - d6", VARIANT_CHESS).text, " d6 0 1");
    assert_contains(reread("7k/8/8/3p4/8/8/8/K7 w - d6", VARIANT_CHESS).text, " - 0 1");
    assert_contains(reread("7k/8/8/K2pP2r/8/8/8/8 w - d6", VARIANT_CHESS).text, " - 0 1");
}
END_TEST

START_TEST(castling_is_read_both_ways_and_written_as_asked)
{
    Position position = position_from(KIWIPETE_FEN);
    Move move = coordinates_parse(&position, word_of("e1g1"));

    ck_assert_int_eq(move_kind(move), MOVE_CASTLE);
    ck_assert_int_eq(coordinates_parse(&position, word_of("e1h1")), move);
    ck_assert_str_eq(coordinates_format(move, false).text, "e1g1");
    ck_assert_str_eq(coordinates_format(move, true).text, "e1h1");
}
END_TEST

START_TEST(epd_operations_keep_quoted_semicolons_and_set_counters)
{
    Epd epd;
    MoveList best;
    Word id;

    ck_assert(epd_parse(&epd, "k7/8/8/8/8/8/8/KR6 w - - id \"a;b\"; bm Rb2, b1b3 Rb4; hmvc 7;",
                        VARIANT_CHESS, NULL));
    ck_assert(epd_find(&epd, "id", &id) && word_is(id, "a;b"));
    ck_assert(epd_moves(&epd, "bm", &best, NULL));
    ck_assert_int_eq(best.count, 3);
    ck_assert_int_eq(best.moves[1], move_in(&epd.position, "Rb3"));
    ck_assert_int_eq(epd.position.halfmove_clock, 7);
}
END_TEST

TEST_MAIN(a_bad_fen_is_refused_with_its_cause_and_changes_nothing,
          castling_letters_mean_what_the_variant_says,
          an_en_passant_square_stays_only_if_the_capture_is_legal,
          castling_is_read_both_ways_and_written_as_asked,
          epd_operations_keep_quoted_semicolons_and_set_counters)
