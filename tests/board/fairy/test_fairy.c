#include "board/fairy/fen.h"
#include "board/fairy/perft.h"
#include "board/fairy/san.h"
#include "board/movegen.h"
#include "board/notation/san.h"
#include "tests/support/fairy.h"

static void check_against_core(const Position *position)
{
    FairyPosition fairy;
    FairyMoves moves;
    MoveList expected;

    fairy_from_position(&fairy, position, test_army());
    fairy_list_moves(&fairy, &moves);
    movegen_all(position, &expected);
    ck_assert_str_eq(fairy_fen_format(&fairy).text, fen_format_without_counters(position).text);
    ck_assert(fairy_from(fen_format(position).text).key == fairy.key);
    ck_assert_int_eq(moves.count, expected.count);
    for (int i = 0; i < moves.count; i++) {
        Move move = moves.moves[i];

        REQUIRE(move_list_has(&expected, move), &fairy);
        REQUIRE(strcmp(fairy_san_format(&fairy, move).text, san_format(position, move).text) == 0,
                &fairy);
    }
}

START_TEST(ordinary_positions_have_the_moves_and_notation_of_the_main_core)
{
    visit_random_positions(CASES(30), check_against_core);
}
END_TEST

START_TEST(ordinary_positions_have_their_known_counts)
{
    FairyPosition kiwipete = fairy_from(KIWIPETE_FEN);
    FairyPosition ending = fairy_from("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1");
    FairyPerft result;

    fairy_perft_divide(&result, &kiwipete, 4, 3);
    ck_assert_uint_eq(result.leaves, 4085603);
    ck_assert_uint_eq(fairy_perft(&ending, 5), 674624);
}
END_TEST

/* Pins and evasions in the generator, against looking at the board after each move. */
static void check_generator(const FairyPosition *position)
{
    FairyMoves moves;
    int legal = 0;

    fairy_list_moves(position, &moves);
    for (Bitboard pieces = position->by_color[position->side]; pieces;) {
        Square from = bitboard_pop(&pieces);

        for (int rest = 0; rest < SQUARES * (MOVE_TO_QUEEN + 2); rest++)
            legal += fairy_move_is_legal(position, (Move)(from | rest << 6));
    }
    REQUIRE(legal == moves.count && fairy_count_moves(position) == legal, position);
    REQUIRE(fairy_has_move(position) == (legal > 0), position);
    for (int i = 0; i < moves.count; i++) {
        FairyPosition child;

        fairy_make(&child, position, moves.moves[i]);
        REQUIRE(fairy_move_is_legal(position, moves.moves[i]), position);
        REQUIRE(fairy_key_after(position, moves.moves[i]) == child.key, position);
    }
}

START_TEST(the_generator_lists_exactly_the_legal_moves)
{
    visit_fairy_positions(CASES(25), check_generator);
}
END_TEST

static void check_round_trips(const FairyPosition *position)
{
    FairyPosition read = fairy_from(fairy_fen_format(position).text);
    FairyMoves moves;

    REQUIRE(read.key == position->key && read.checkers == position->checkers, position);
    REQUIRE(memcmp(read.by_movement, position->by_movement, sizeof read.by_movement) == 0,
            position);
    fairy_list_moves(position, &moves);
    if (moves.count > 0) {
        Move move = moves.moves[position->key % (Key)moves.count];

        REQUIRE(fairy_move_in(position, fairy_san_format(position, move).text) == move, position);
        REQUIRE(fairy_move_in(position, coordinates_format(move, false).text) == move, position);
    }
}

START_TEST(positions_and_moves_read_back_as_they_were_written)
{
    visit_fairy_positions(CASES(40), check_round_trips);
}
END_TEST

static int moves_from(const char *fen, const char *square)
{
    FairyPosition position = fairy_from(fen);
    FairyMoves moves;
    int count = 0;

    fairy_list_moves(&position, &moves);
    for (int i = 0; i < moves.count; i++)
        count += move_from(moves.moves[i]) == square_from_name(square);
    return count;
}

START_TEST(each_piece_has_the_moves_of_its_movements)
{
    ck_assert_int_eq(moves_from("8/7k/8/8/3A4/8/7K/8 w - -", "d4"), 13 + 8);
    ck_assert_int_eq(moves_from("8/7k/8/8/3C4/8/7K/8 w - -", "d4"), 14 + 8);
    ck_assert_int_eq(moves_from("8/7k/8/8/3Z4/8/7K/8 w - -", "d4"), 27 + 8);
    ck_assert_int_eq(moves_from("8/7k/8/8/3W4/8/7K/8 w - -", "d4"), 8 + 8);
    ck_assert_int_eq(moves_from("8/7k/8/8/3L4/8/7K/8 w - -", "d4"), 8);
    ck_assert_int_eq(moves_from("8/7k/8/8/8/8/7K/H7 w - -", "a1"), 6);
    ck_assert_int_eq(moves_from("8/7k/8/8/8/1P6/7K/H7 w - -", "a1"), 3);
    ck_assert_int_eq(moves_from("8/7k/8/8/8/3n4/3X3K/8 w - -", "d2"), 4 + 1);
    ck_assert_int_eq(moves_from("8/7k/8/8/8/2n5/3X3K/8 w - -", "d2"), 2);
    ck_assert_int_eq(moves_from("7k/8/8/8/3X3K/8 w - -", "d2"), 2);
    ck_assert_int_eq(moves_from("8/3X3k/8/8/8/8/7K/8 w - -", "d7"), 2 * 4);
    ck_assert_int_eq(moves_from("8/3D3k/8/8/8/8/7K/8 w - -", "d7"), 6 + 1);
}
END_TEST

START_TEST(a_nightrider_pins_along_its_own_line)
{
    ck_assert_int_eq(moves_from("7k/8/8/2h5/8/1R6/8/K7 w - -", "b3"), 0);
    ck_assert_int_eq(moves_from("7k/8/8/2h5/8/1N6/8/K7 w - -", "b3"), 1);
}
END_TEST

START_TEST(either_kind_of_pawn_takes_a_berolina_pawn_en_passant)
{
    FairyPosition position = fairy_from("7k/8/8/8/px6/8/X7/7K w - -");

    fairy_play(&position, fairy_move_in(&position, "Xc4"));
    ck_assert_str_eq(fairy_fen_format(&position).text, "7k/8/8/8/pxX5/8/8/7K b - b3c4");

    FairyPosition other = fairy_from("7k/8/8/8/pxX5/8/8/7K b - b3");

    fairy_play(&position, fairy_move_in(&position, "axb3"));
    fairy_play(&other, fairy_move_in(&other, "Xxb3"));
    ck_assert_str_eq(fairy_fen_format(&position).text, "7k/8/8/8/1x6/1p6/8/7K w - -");
    ck_assert_str_eq(fairy_fen_format(&other).text, "7k/8/8/8/p7/1x6/8/7K w - -");
}
END_TEST

START_TEST(a_bad_fen_is_refused_with_its_cause)
{
    static const char *const cases[][2] = {
        {"", "empty"},
        {"k3/4/K3 w - -", "3 ranks"},
        {"k3/4/4/4/4/4/4/4/K3 w - -", "more than 8 ranks"},
        {"k3/5/4/K3 w - -", "5 squares"},
        {"k8/9/9/K8 w - -", "more than 8"},
        {"k3/4/3Y/K3 w - -", "--piece"},
        {"k3/4/3./K3 w - -", "not a piece"},
        {"k3/4/4/W3 w - -", "0 kings"},
        {"k3/4/4/K2X w - -", "back rank"},
        {"k3/X3/4/K3 w - -", "Black is in check"},
        {"k3/4/4/K3", "side to move"},
        {"k3/4/4/K3 w Z -", "castling"},
        {"k3/4/4/K3 w - a3x", "en-passant"},
        {"k3/4/4/K3 w - - -4 1", "counter"},
        {"7k/8/8/8/XxX5/8/8/7K b - b3", "as in b3a4"},
        {"7k/8/8/8/8/XXXXXXXX/XXXXXXXX/7K b - -", "17 pieces"},
    };

    for (int i = 0; i < LENGTH(cases); i++) {
        const char *cursor = cases[i][0];
        FairyPosition position;
        Error error;

        ck_assert_msg(!fairy_fen_parse_prefix(&position, &cursor, test_army(), &error), "%s",
                      cursor);
        assert_contains(error.message, cases[i][1]);
    }
}
END_TEST

START_TEST(every_free_letter_can_be_defined_and_no_other)
{
    static const char *const cases[][2] = {{"", "not like"},         {"Y", "not like"},
                                           {"1=rook", "not like"},   {"YY=rook", "not like"},
                                           {"Y=", "not a movement"}, {"Y=rook+", "not a movement"},
                                           {"Y=dragon", "camel"},    {"a=rook", "knight+bishop"}};
    PieceSet piece_set;
    Error error;
    int defined = 0;

    piece_set_init(&piece_set);
    for (int i = 0; i < LENGTH(cases); i++) {
        ck_assert(!piece_set_define(&piece_set, cases[i][0], &error));
        assert_contains(error.message, cases[i][1]);
    }
    for (char definition[] = "A = Queen + camel "; *definition <= 'Z'; definition[0]++)
        defined += piece_set_define(&piece_set, definition, NULL);
    ck_assert_int_eq(defined, 16);
    ck_assert_str_eq(
        piece_set_describe(&piece_set, piece_type(piece_set_piece(&piece_set, 'y'))).text,
        "bishop+rook+camel");
}
END_TEST

TEST_MAIN(ordinary_positions_have_the_moves_and_notation_of_the_main_core,
          ordinary_positions_have_their_known_counts, the_generator_lists_exactly_the_legal_moves,
          positions_and_moves_read_back_as_they_were_written,
          each_piece_has_the_moves_of_its_movements, a_nightrider_pins_along_its_own_line,
          either_kind_of_pawn_takes_a_berolina_pawn_en_passant, a_bad_fen_is_refused_with_its_cause,
          every_free_letter_can_be_defined_and_no_other)
