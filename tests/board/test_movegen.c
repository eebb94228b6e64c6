#include "board/king_safety.h"
#include "board/movegen.h"
#include "board/notation/fen.h"
#include "tests/support/support.h"

static void check_stages(const Position *position)
{
    MoveList all, noisy, quiet;

    movegen_all(position, &all);
    movegen_noisy(position, &noisy);
    movegen_quiet(position, king_danger(position, position->side), &quiet);

    bool agree = noisy.count + quiet.count == all.count && movegen_count(position) == all.count;

    for (int i = 0; i < all.count; i++)
        agree &=
            move_list_has(move_is_noisy(position, all.moves[i]) ? &noisy : &quiet, all.moves[i]);
    ck_assert_msg(agree, "%s", fen_format(position).text);
}

START_TEST(noisy_and_quiet_moves_make_up_all_moves)
{
    visit_random_positions(60, check_stages);
}
END_TEST

static void check_every_bit_pattern(const Position *position)
{
    MoveList all;
    int accepted = 0;

    if (position->key % 16 && position->en_passant == NO_SQUARE && !position->checkers)
        return;
    movegen_all(position, &all);
    for (int bits = 0; bits <= UINT16_MAX; bits++) {
        if (move_is_legal(position, (Move)bits))
            accepted += move_list_has(&all, (Move)bits) ? 1 : MAX_MOVES;
    }
    ck_assert_msg(accepted == all.count, "%s", fen_format(position).text);
}

START_TEST(move_is_legal_accepts_exactly_the_generated_moves)
{
    visit_random_positions(24, check_every_bit_pattern);
}
END_TEST

static int moves_in(const char *fen)
{
    Position position = position_from(fen);

    return movegen_count(&position);
}

START_TEST(en_passant_may_not_uncover_the_king)
{
    ck_assert_int_eq(moves_in("8/8/8/K2pP2r/8/8/8/7k w - d6 0 1"), 6);
    ck_assert_int_eq(moves_in("8/8/8/K2pP3/7r/8/8/7k w - d6 0 1"), 5);
}
END_TEST

START_TEST(a_rook_that_shields_its_king_cannot_castle)
{
    ck_assert_int_eq(moves_in("7k/8/8/8/8/8/8/qR1K4 w B - 0 1"),
                     moves_in("7k/8/8/8/8/8/8/qR1K4 w - - 0 1"));
    ck_assert_int_eq(moves_in("7k/8/8/8/8/8/8/1R1K4 w B - 0 1"),
                     moves_in("7k/8/8/8/8/8/8/1R1K4 w - - 0 1") + 1);
}
END_TEST

START_TEST(a_small_board_keeps_pieces_inside_and_promotes_on_its_last_rank)
{
    ck_assert_int_eq(moves_in("k3/3P/4/K3 w - - 0 1"), 3 + 4);
    ck_assert_int_eq(moves_in("k3/4/4/1K1R w - - 0 1"), 5 + 4);
}
END_TEST

TEST_MAIN(noisy_and_quiet_moves_make_up_all_moves,
          move_is_legal_accepts_exactly_the_generated_moves, en_passant_may_not_uncover_the_king,
          a_rook_that_shields_its_king_cannot_castle,
          a_small_board_keeps_pieces_inside_and_promotes_on_its_last_rank)
