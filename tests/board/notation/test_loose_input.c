#include "board/notation/epd.h"
#include "tests/support/support.h"

START_TEST(a_move_number_of_zero_is_one_in_epd_as_in_fen)
{
    Epd epd;

    ck_assert(epd_parse(&epd, "k7/8/8/8/8/8/8/KR6 w - - fmvn 0;", VARIANT_CHESS, NULL));
    ck_assert_int_eq(epd.position.fullmove_number, 1);
}
END_TEST

START_TEST(an_unclosed_quote_hides_no_operation)
{
    MoveList avoided;
    Epd epd;

    ck_assert(epd_parse(&epd, "k7/8/8/8/8/8/8/KR6 w - - id \"a; am Rb8;", VARIANT_CHESS, NULL));
    ck_assert(epd_moves(&epd, "am", &avoided, NULL));
    ck_assert_int_eq(avoided.count, 1);
}
END_TEST

START_TEST(a_fen_may_come_from_a_web_page)
{
    Position position;
    Error error;

    ck_assert(fen_parse(&position, "k7/8/8/8/8/8/8/KR6\u00A0w \u2013 \u2014 3\u00A09",
                        VARIANT_CHESS, NULL));
    ck_assert_str_eq(fen_format(&position).text, "k7/8/8/8/8/8/8/KR6 w - - 3 9");
    ck_assert(!fen_parse(&position, "k7/8/8/8/8/8/8/\u2654R6 w - -", VARIANT_CHESS, &error));
    assert_contains(error.message, "'\u2654' in '\u2654R6' is not a piece");
}
END_TEST

TEST_MAIN(a_move_number_of_zero_is_one_in_epd_as_in_fen, an_unclosed_quote_hides_no_operation,
          a_fen_may_come_from_a_web_page)
