#include "board/movegen.h"
#include "board/notation/opcode.h"
#include "board/notation/san.h"
#include "board/notation/typed_move.h"
#include "tests/support/support.h"

#define SPECIAL_FEN "r3k2r/1P6/8/3pP3/8/8/8/R3K2R w KQkq d6 0 1"

static void assert_reads(const Position *position, const char *text, Move expected)
{
    Move move = NO_MOVE;
    Error error;

    ck_assert_msg(typed_move_parse(&move, position, text, &error), "%s", error.message);
    ck_assert_uint_eq(move, expected);
    ck_assert(typed_move_looks_like_one(text));
}

START_TEST(each_kind_of_move_has_its_operation_code)
{
    static const char *const cases[][2] = {
        {"e6", "005556"},   {"Rxa8", "011118"}, {"exd6", "025546"}, {"b8=N", "032728"},
        {"b8=B", "042728"}, {"b8=R", "052728"}, {"b8=Q", "062728"}, {"bxa8=Q", "062718"},
        {"O-O", "075171"},  {"O-O-O", "085131"}};
    Position position = position_from(SPECIAL_FEN);

    for (int i = 0; i < LENGTH(cases); i++) {
        MoveText code = opcode_format(&position, move_in(&position, cases[i][0]));

        ck_assert_str_eq(code.text, cases[i][1]);
    }
}
END_TEST

static void check_every_notation(const Position *position)
{
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        assert_reads(position, opcode_format(position, list.moves[i]).text, list.moves[i]);
        assert_reads(position, san_format(position, list.moves[i]).text, list.moves[i]);
        assert_reads(position, coordinates_format(list.moves[i], true).text, list.moves[i]);
    }
}

START_TEST(every_legal_move_reads_back_in_every_notation)
{
    visit_random_positions(CASES(16), check_every_notation);
}
END_TEST

START_TEST(spaces_dashes_and_capitals_are_forgiven)
{
    static const char *const spellings[] = {"g1-f3", "g1 f3", " g1 - f3 ", "G1F3",
                                            "NF3",   "nf3",   "00 71 63"};
    Position position = position_from(START_FEN);

    for (int i = 0; i < LENGTH(spellings); i++)
        assert_reads(&position, spellings[i], move_in(&position, "Nf3"));
    ck_assert(!typed_move_looks_like_one("hello"));
}
END_TEST

START_TEST(an_illegal_move_is_told_why)
{
    static const char *const cases[][3] = {
        {START_FEN, "e3e4", "there is no piece on e3"},
        {START_FEN, "e7e5", "the pawn on e7 is Black's, and it is White's move"},
        {START_FEN, "e5", "the pawn on e2 cannot reach e5"},
        {START_FEN, "e2d3", "diagonally only to capture, and d3 is empty"},
        {START_FEN, "Bc4", "the pawn on e2 is in the way"},
        {START_FEN, "Nd2", "the pawn on d2 is White's own"},
        {START_FEN, "Nd4", "White has no knight that can reach d4"},
        {START_FEN, "e2e2", "must leave its square"},
        {START_FEN, "O-O", "the bishop on f1 is in the way"},
        {START_FEN, "015254", "wrong kind: e4 is 005254"},
        {START_FEN, "005255", "the pawn on e2 cannot reach e5"},
        {START_FEN, "095254", "kinds are 00 to 08"},
        {START_FEN, "005294", "files and ranks 1 to 8"},
        {START_FEN, "banana", "is not a move"},
        {START_FEN, "", "is not a move"},
        {"4k3/8/8/4p3/4P3/8/8/4K3 w - -", "e5", "a pawn captures only diagonally"},
        {"4k3/8/8/4p3/4P3/8/8/4K3 w - -", "Qd4", "White has no queen"},
        {"4k3/4r3/8/8/8/8/4N3/4K3 w - -", "Nc3", "knight on e2 is pinned to its king by the rook"},
        {"4k3/4r3/8/8/8/8/P7/4K3 w - -", "a3", "still be in check from the rook on e7"},
        {"4k3/8/4r3/8/8/8/4K3/8 w - -", "Ke1", "on e1 the king would be attacked by the rook"},
        {"4k3/8/8/K2pP2r/8/8/8/8 w - d6", "exd6", "pinned to its king by the rook on h5"},
        {"4k3/8/8/8/8/8/8/R3K2R w Q -", "e1g1", "no right to castle kingside"},
        {"4k3/4r3/8/8/8/8/8/R3K2R w KQ -", "O-O-O", "out of check"},
        {"4k3/5r2/8/8/8/8/8/R3K2R w KQ -", "0-0", "over or onto f1, which the rook on f7 attacks"},
        {"4k3/8/8/8/8/5N2/8/1N2K3 w - -", "Nd2", "ambiguous: it could be Nbd2 or Nfd2"},
        {"4k3/8/8/8/8/8/3B4/4K3 w - -", "b2b4", "there is no piece on b2"},
        {SPECIAL_FEN, "b8", "must say what the pawn becomes"},
        {SPECIAL_FEN, "b8=K", "must say what the pawn becomes"},
        {"1k2/4/4/R2K w - -", "Ra8", "this board has no square a8"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);
        Move move = NO_MOVE;
        Error error;

        ck_assert_msg(!typed_move_parse(&move, &position, cases[i][1], &error), "%s", cases[i][1]);
        assert_contains(error.message, cases[i][2]);
        ck_assert_uint_eq(move, NO_MOVE);
    }
}
END_TEST

static void check_every_reason(const Position *position)
{
    for (Bitboard pieces = position->by_color[position->side]; pieces && position->key % 4 == 0;) {
        Square from = bitboard_pop(&pieces);

        for (Square to = 0; to < SQUARES; to++) {
            char text[8];
            Move move = NO_MOVE;
            Error error;

            snprintf(text, sizeof text, "%s%s", square_name(from).text, square_name(to).text);
            if (typed_move_parse(&move, position, text, &error))
                ck_assert(move_is_legal(position, move) && move_from(move) == from);
            else if (strstr(error.message, "not possible") || strstr(error.message, "not a move"))
                ck_abort_msg("no reason in: %s", error.message);
        }
    }
}

START_TEST(any_two_squares_give_a_legal_move_or_a_reason)
{
    visit_random_positions(CASES(12), check_every_reason);
}
END_TEST

START_TEST(random_text_gives_a_legal_move_or_a_message)
{
    static const char letters[] = "abcdefgh12345678KQRBNPOo0x-=+ \xE2\x99\x98";
    Position position = position_from(KIWIPETE_FEN);
    Random random = {5};

    for (int i = 0; i < CASES(30000); i++) {
        char text[64] = "";
        Move move = NO_MOVE;
        Error error = {""};

        for (int at = random_below(&random, i % 100 ? 6 : 60); at >= 0; at--)
            text[at] = letters[random_below(&random, (int)strlen(letters))];
        if (typed_move_parse(&move, &position, text, &error) ? !move_is_legal(&position, move)
                                                             : !error.message[0])
            ck_abort_msg("'%s'", text);
    }
}
END_TEST

TEST_MAIN(each_kind_of_move_has_its_operation_code, every_legal_move_reads_back_in_every_notation,
          spaces_dashes_and_capitals_are_forgiven, an_illegal_move_is_told_why,
          any_two_squares_give_a_legal_move_or_a_reason,
          random_text_gives_a_legal_move_or_a_message)
