#include "board/game/helpmate.h"
#include "board/movegen.h"
#include "tests/support/support.h"

static Result result_when_white_flags(const char *fen)
{
    Game *game = game_from(fen, "");

    chess_clock_init(game_clock(game), (TimeControl){1000, 0});
    chess_clock_start(game_clock(game), WHITE, 0);
    game_check_clock(game, 1001);
    ck_assert_int_eq(game_ending(game), ENDING_TIME);

    Result result = game_result(game);

    game_destroy(game);
    return result;
}

START_TEST(the_flag_draws_where_no_series_of_moves_mates)
{
    static const char *const fens[] = {
        "7k/8/8/8/8/8/6qP/7K w - -",                 /* Kxg2 is forced. */
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -",   /* A wall. */
        "3bk3/8/8/p1p1p1p1/P1P1P1P1/8/8/3BK3 w - -", /* The same, with harmless bishops. */
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/P7/4K3 w - -"}; /* A spare pawn move changes nothing. */

    for (int i = 0; i < LENGTH(fens); i++)
        ck_assert_msg(result_when_white_flags(fens[i]) == RESULT_DRAW, "%s", fens[i]);
}
END_TEST

START_TEST(the_flag_loses_where_the_wall_can_fall)
{
    static const char *const fens[] = {
        "7k/8/8/8/8/8/P7/K6q w - -",                 /* Kb2 leaves the queen. */
        "4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 w - -",       /* The kings walk round it. */
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/2B1K3 w - -", /* The bishop takes a pawn. */
        "r3k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -",  /* The rook gives itself up. */
        "4k3/8/8/p1p1p1p1/P1P1P1P1/8/7P/4K3 w - -"}; /* h4 opens it. */

    for (int i = 0; i < LENGTH(fens); i++)
        ck_assert_msg(result_when_white_flags(fens[i]) == RESULT_BLACK_WINS, "%s", fens[i]);
}
END_TEST

/* On a small board random games often end in mate, and often lock their pawns. */
START_TEST(no_position_before_a_mate_is_called_a_draw)
{
    Random random = {1};
    int mates = 0;

    while (mates < 12) {
        Game *game = game_from("k1nb/p1pp/4/P1PP/K1NB w - -", "");

        while (game_result(game) == RESULT_NONE)
            game_play(game, random_legal_move(game_position(game), &random), NULL);
        if (game_ending(game) == ENDING_CHECKMATE) {
            for (int ply = game_plies(game); ply >= 0; ply -= 1 + (game_plies(game) - ply))
                ck_assert(!helpmate_is_impossible(game_position_at(game, ply),
                                                  opponent_of(game_position(game)->side)));
            mates++;
        }
        game_destroy(game);
    }
}
END_TEST

TEST_MAIN(the_flag_draws_where_no_series_of_moves_mates, the_flag_loses_where_the_wall_can_fall,
          no_position_before_a_mate_is_called_a_draw)
