#include "board/movegen.h"
#include "board/notation/san.h"
#include "tests/support/support.h"

#define PROMOTION_FEN "3r3k/4P3/8/8/8/8/8/K7 w - - 0 1"
#define EN_PASSANT_FEN "4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2"
#define QUEENS_FEN "1k6/8/8/8/4Q2Q/8/8/K6Q w - - 0 1"
#define PAWN_AND_BISHOP_FEN "4k3/8/8/8/1P6/2n5/1P1BB3/4K3 w - - 0 1"

START_TEST(moves_are_written_as_the_standard_asks)
{
    static const char *const cases[][3] = {
        {START_FEN, "e2e4", "e4"},
        {START_FEN, "g1f3", "Nf3"},
        {KIWIPETE_FEN, "e1g1", "O-O"},
        {KIWIPETE_FEN, "e1c1", "O-O-O"},
        {KIWIPETE_FEN, "d5e6", "dxe6"},
        {PROMOTION_FEN, "e7d8q", "exd8=Q+"},
        {PROMOTION_FEN, "e7e8n", "e8=N"},
        {EN_PASSANT_FEN, "e5d6", "exd6"},
        {QUEENS_FEN, "e4e1", "Qee1"},
        {QUEENS_FEN, "h1e1", "Q1e1"},
        {QUEENS_FEN, "h4e1", "Qh4e1"},
        {"4r2k/8/8/8/8/8/4N3/1N2K3 w - - 0 1", "b1c3", "Nc3"}, /* The rival is pinned. */
        {"6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1", "a1a8", "Ra8#"},
        {"5k2/8/8/8/8/8/8/4K2R w K - 0 1", "e1g1", "O-O+"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);
        MoveText san = san_format(&position, coordinates_parse(&position, word_of(cases[i][1])));

        ck_assert_str_eq(san.text, cases[i][2]);
    }
}
END_TEST

START_TEST(loose_spellings_name_the_right_move)
{
    static const char *const cases[][3] = {
        {START_FEN, "e2e4", "e4 e2e4 e2-e4 e2–e4 Pe4 ♙e4 e4!? \u04354"},
        {START_FEN, "g1f3", "Nf3 nf3 Ngf3 N1f3 Ng1-f3 g1f3 ♘f3 ♞\uFE0Ef3 N-f3"},
        {KIWIPETE_FEN, "e1g1", "O-O 0-0 o-o OO O–O e1g1 e1h1 Ke1-g1 \u041E-\u041E"},
        {KIWIPETE_FEN, "e1c1", "O-O-O 0-0-0+ e1c1 e1a1"},
        {KIWIPETE_FEN, "d5e6", "dxe6 de6 d:e6 d×e6 d5xe6 de dxe"},
        {PROMOTION_FEN, "e7d8q", "exd8=Q+ exd8Q ed8q exd8(Q) exd8/Q e7d8q exd8=♕"},
        {PROMOTION_FEN, "e7e8b", "e8=B e8b e7e8b"},
        {EN_PASSANT_FEN, "e5d6", "exd6 exd6e.p. exd6ep ed"},
        {PAWN_AND_BISHOP_FEN, "b2c3", "bxc3 bc3"},
        {PAWN_AND_BISHOP_FEN, "d2c3", "Bxc3 Bc3"},
        {PAWN_AND_BISHOP_FEN, "e2b5", "bb5 Bb5"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);
        const char *cursor = cases[i][2];

        for (Word word; (word = word_next(&cursor)).length > 0;) {
            Move move = NO_MOVE;
            Error error;

            ck_assert_msg(san_parse(&move, &position, word, &error), "%s", error.message);
            ck_assert_uint_eq(move, coordinates_parse(&position, word_of(cases[i][1])));
        }
    }
}
END_TEST

START_TEST(a_word_that_names_no_single_move_is_refused_with_the_reason)
{
    static const char *const cases[][3] = {{START_FEN, "", "not a move"},
                                           {START_FEN, "Sf3", "not a move"},
                                           {START_FEN, "e9", "not a move"},
                                           {START_FEN, "\xE2\x99", "not a move"},
                                           {START_FEN, "e5", "not a legal move for White"},
                                           {START_FEN, "xe4", "not a legal move"},
                                           {START_FEN, "O-O", "not a legal move"},
                                           {START_FEN, "e4=Q", "not a legal move"},
                                           {EN_PASSANT_FEN, "d6", "not a legal move"},
                                           {PAWN_AND_BISHOP_FEN, "b2e3", "not a legal move"},
                                           {PROMOTION_FEN, "e8", "what the pawn becomes"},
                                           {PROMOTION_FEN, "e8=K", "not a legal move"},
                                           {QUEENS_FEN, "Qe1", "ambiguous: 3"},
                                           {QUEENS_FEN, "Qhe1", "ambiguous: 2"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);
        Move move;
        Error error;

        ck_assert_msg(!san_parse(&move, &position, word_of(cases[i][1]), &error), "%s",
                      cases[i][1]);
        assert_contains(error.message, cases[i][2]);
    }
}
END_TEST

static void check_round_trips(const Position *position)
{
    MoveList list;
    int wrong = 0;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        MoveText texts[] = {san_format(position, list.moves[i]),
                            coordinates_format(list.moves[i], false),
                            coordinates_format(list.moves[i], true)};

        for (int j = 0; j < LENGTH(texts); j++) {
            Move move = NO_MOVE;

            san_parse(&move, position, word_of(texts[j].text), NULL);
            wrong += move != list.moves[i];
        }
    }
    ck_assert_int_eq(wrong, 0);
}

START_TEST(every_written_move_reads_back)
{
    visit_random_positions(60, check_round_trips);
}
END_TEST

TEST_MAIN(moves_are_written_as_the_standard_asks, loose_spellings_name_the_right_move,
          a_word_that_names_no_single_move_is_refused_with_the_reason,
          every_written_move_reads_back)
