#include "board/notation/fen.h"
#include "board/notation/forsyth.h"
#include "tests/support/support.h"

#define BOARD "r1bq1rk1/pp3ppp/3n4/2p1N3/2B5/7P/PPP2PP1/R1BQR1K1"

static bool parse(Position *position, const char *text, Error *error)
{
    TextReader *reader = text_reader_create_from_memory("in.txt", text, strlen(text), error);
    bool readable = forsyth_read(position, reader, error);

    text_reader_destroy(reader);
    return readable;
}

static void assert_means(const char *text, const char *expected)
{
    Position position;
    Error error;

    ck_assert_msg(parse(&position, text, &error), "%s: %s", text, error.message);

    FenText fen = fen_format(&position);

    ck_assert_str_eq(fen.text, expected);
}

START_TEST(every_way_of_writing_the_ranks_gives_one_position)
{
    static const char *const texts[] = {
        "r1bq1rk1; pp3ppp; 3n4; 2p1N3; 2B5; 7P; PPP2PP1; R1BQR1K1.",
        "r1bq1rk1;pp3ppp;3n4;2p1N3;2B5;7P;PPP2PP1;R1BQR1K1",
        "r1bq1rk1\npp3ppp\n3n4\n2p1N3\n2B5\n7P\nPPP2PP1\nR1BQR1K1\n",
        "\xEF\xBB\xBFr1bq1rk1;\r\npp3ppp;\r\n\r\n3n4;\r\n2p1N3;2B5;7P;PPP2PP1;R1BQR1K1 .\r\n",
        "# a note\n r 1 b q 1 r k 1 ;\xC2\xA0pp3ppp / 3n4;\t2p1N3; 2B5; 7P; PPP2PP1; R1BQR1K 1;",
        BOARD,
        BOARD " w",
        BOARD " w - - 0 1.",
        BOARD "\nw - -\n0 1"};

    for (int i = 0; i < LENGTH(texts); i++)
        assert_means(texts[i], BOARD " w - - 0 1");
}
END_TEST

START_TEST(castling_is_allowed_where_king_and_rook_are_at_home)
{
    assert_means("r3k1r1; 8; 8; 8; 8; 8; 8; 1R2K2R.", "r3k1r1/8/8/8/8/8/8/1R2K2R w Kq - 0 1");
    assert_means("r2k3r; 8; 8; 8; 8; 8; 8; R4K1R.", "r2k3r/8/8/8/8/8/8/R4K1R w - - 0 1");
}
END_TEST

static void check_fen_reads_back(const Position *position)
{
    if (geometry_is_standard(position->geometry))
        assert_means(fen_format(position).text, fen_format(position).text);
}

START_TEST(a_full_fen_keeps_all_its_fields)
{
    visit_random_positions(10, check_fen_reads_back);
}
END_TEST

START_TEST(a_bad_position_is_refused_with_its_place_and_cause)
{
    static const char *const cases[][2] = {
        {"", "in.txt: there is no position"},
        {"4k3; 8; 8; 8; 8; 8; 4K3.", "only 7 of its 8 ranks"},
        {"4k3\n8\n7\n8\n8\n8\n8\n4K3", "in.txt:3: rank 6 has 7 squares"},
        {"4k4; 8; 8; 8; 8; 8; 8; 4K3", "in.txt:1: rank 8 has more than 8"},
        {"4k3; 8; 8; 3X4; 8; 8; 8; 4K3", "'X' in rank 5"},
        {"4k3; 8; 8; 8; 8; 8; 8; 4K3; 8", "unexpected '8' after the 8 ranks"},
        {BOARD "\n" BOARD, "in.txt:2: unexpected"},
        {BOARD " w - - 0 1 extra", "unexpected 'extra'"},
        {"8; 8; 8; 8; 8; 8; 8; 4K3", "Black has 0 kings"},
        {"4k3; 8; 8; 8; 8; 8; 4R3; 4K3", "Black is in check"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position;
        Error error;

        ck_assert_msg(!parse(&position, cases[i][0], &error), "%s", cases[i][0]);
        assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

TEST_MAIN(every_way_of_writing_the_ranks_gives_one_position,
          castling_is_allowed_where_king_and_rook_are_at_home, a_full_fen_keeps_all_its_fields,
          a_bad_position_is_refused_with_its_place_and_cause)
