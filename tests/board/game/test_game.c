#include "tests/support/support.h"

#define THERE_AND_BACK "Nf3 Nf6 Ng1 Ng8 "

static void assert_ends(const char *fen, const char *moves, Result result, Ending ending)
{
    Game *game = game_from(fen, moves);

    ck_assert_int_eq(game_result(game), result);
    ck_assert_int_eq(game_ending(game), ending);
    game_destroy(game);
}

START_TEST(the_board_ends_a_game_by_itself)
{
    assert_ends(START_FEN, "f3 e5 g4 Qh4", RESULT_BLACK_WINS, ENDING_CHECKMATE);
    assert_ends("k7/8/8/1Q6/8/8/8/K7 w - -", "Qb6", RESULT_DRAW, ENDING_STALEMATE);
    assert_ends("k7/8/8/8/8/8/r7/K7 w - -", "Kxa2", RESULT_DRAW, ENDING_DEAD_MATERIAL);
    assert_ends(START_FEN, THERE_AND_BACK THERE_AND_BACK THERE_AND_BACK THERE_AND_BACK, RESULT_DRAW,
                ENDING_FIVEFOLD);
    assert_ends("k7/8/1K6/8/8/8/8/7R w - - 149 99", "Rh2", RESULT_DRAW, ENDING_SEVENTY_FIVE_MOVES);
    assert_ends("k7/8/1K6/8/8/8/8/7R w - - 149 99", "Rh8", RESULT_WHITE_WINS, ENDING_CHECKMATE);
}
END_TEST

START_TEST(threefold_repetition_must_be_claimed_and_undo_reopens_the_game)
{
    Game *game = game_from(START_FEN, THERE_AND_BACK THERE_AND_BACK);

    ck_assert_int_eq(game_result(game), RESULT_NONE);
    ck_assert(game_claim_draw(game));
    ck_assert_int_eq(game_ending(game), ENDING_THREEFOLD);
    ck_assert(game_undo(game));
    ck_assert_int_eq(game_result(game), RESULT_NONE);
    ck_assert(!game_claim_draw(game));
    game_destroy(game);
}
END_TEST

START_TEST(a_lost_castling_right_makes_a_position_different)
{
    Game *game = game_from("4k3/8/8/8/8/8/8/4K2R w K -", "Rh2 Kd8 Rh1 Ke8 Rh2 Kd8 Rh1 Ke8");

    ck_assert_int_eq(game_repetitions(game), 2);
    game_destroy(game);
}
END_TEST

START_TEST(a_game_holds_twenty_thousand_plies)
{
    static const char *const moves[] = {"Nf3", "Nf6", "Ng1", "Ng8"};
    Game *game = game_from(START_FEN, "");

    for (int ply = 0; ply < 20000; ply++)
        game_play(game, move_in(game_position(game), moves[ply % 4]), NULL);

    Game *copy = game_copy(game);

    ck_assert_int_eq(game_repetitions(copy), 5001);
    ck_assert_int_eq(game_position(copy)->fullmove_number, 10001);
    game_destroy(game);
    game_destroy(copy);
}
END_TEST

static Result result_of_flag_fall(const char *fen)
{
    Game *game = game_from(fen, "");

    chess_clock_init(game_clock(game), (TimeControl){1000, 0});
    chess_clock_start(game_clock(game), WHITE, 0);
    game_check_clock(game, 999);
    ck_assert_int_eq(game_result(game), RESULT_NONE);
    game_check_clock(game, 1001);

    Result result = game_result(game);

    game_destroy(game);
    return result;
}

START_TEST(flag_fall_loses_only_against_mating_material)
{
    ck_assert_int_eq(result_of_flag_fall("4k3/8/8/8/8/8/8/3QK3 w - -"), RESULT_DRAW);
    ck_assert_int_eq(result_of_flag_fall("4kn2/8/8/8/8/8/8/3QK3 w - -"), RESULT_DRAW);
    ck_assert_int_eq(result_of_flag_fall("4kn2/8/8/8/8/8/P7/4K3 w - -"), RESULT_BLACK_WINS);
}
END_TEST

START_TEST(the_increment_arrives_after_the_move)
{
    Game *game = game_from(START_FEN, "");
    TimeControl control;

    ck_assert(!time_control_parse(&control, "5+", NULL) &&
              !time_control_parse(&control, "0+3", NULL));
    ck_assert(time_control_parse(&control, "0.5+3", NULL));
    chess_clock_init(game_clock(game), control);
    chess_clock_start(game_clock(game), WHITE, 100);
    game_play_at(game, move_in(game_position(game), "e4"), 1100, NULL);
    ck_assert_int_eq(chess_clock_remaining_ms(game_clock(game), WHITE, 1600), 32000);
    ck_assert_int_eq(chess_clock_remaining_ms(game_clock(game), BLACK, 1600), 29500);
    game_destroy(game);
}
END_TEST

TEST_MAIN(the_board_ends_a_game_by_itself,
          threefold_repetition_must_be_claimed_and_undo_reopens_the_game,
          a_lost_castling_right_makes_a_position_different, a_game_holds_twenty_thousand_plies,
          flag_fall_loses_only_against_mating_material, the_increment_arrives_after_the_move)
