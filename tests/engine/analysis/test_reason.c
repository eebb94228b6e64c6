#include "engine/analysis/reason.h"
#include "tests/support/support.h"

static Analysis line_from(Position position, const char *moves, Evaluation evaluation)
{
    Analysis analysis = {.done = true, .evaluation = evaluation};

    for (char word[8]; sscanf(moves, "%7s", word) == 1;
         moves = strstr(moves, word) + strlen(word)) {
        analysis.line[analysis.length] = move_in(&position, word);
        position_play(&position, analysis.line[analysis.length++]);
    }
    return analysis;
}

START_TEST(the_reason_is_what_the_lines_show)
{
    static const char *const cases[][5] = {
        {"4k3/8/3p4/8/8/5N2/P7/4K3 w - -", "Ne5", "Kd2 Kd7", "dxe5 Kd2", "hangs the knight"},
        {"4k3/8/3p4/8/3P4/5N2/P7/4K3 w - -", "Ne5", "Kd2 Kd7", "dxe5 dxe5 Kd7", "hangs the knight"},
        {"4k3/8/8/8/1n6/8/7P/1R2K3 w - -", "Ra1", "Kd2 Nd5", "Nc2+ Kd2 Nxa1 Kc1",
         "allows a fork, and loses a rook"},
        {"r3k3/7p/8/1N6/8/8/8/4K3 w - -", "Kd2", "Nc7+ Kd7 Nxa8 Kc8", "Kd7 Ke3",
         "misses a fork that wins a rook"},
        {"4k3/8/3p4/4n3/8/8/8/4RK2 w - -", "Rxe5+", "Kf2 Kd7", "dxe5 Ke2",
         "loses a rook for a knight"},
        /* The line ends before the recapture, which is no loss. */
        {"3rk3/8/8/8/8/8/8/R3K3 w - -", "Rd1", "Ke2 Ke7", "Rxd1+", "leaves a losing position"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Position position = position_from(cases[i][0]);
        Move move = move_in(&position, cases[i][1]);
        Position after;

        position_make(&after, &position, move);

        Analysis better = line_from(position, cases[i][2], evaluation_of_centipawns(0));
        Analysis refutation = line_from(after, cases[i][3], evaluation_of_centipawns(-400));
        MistakeReason reason = reason_for(&position, move, &better, &refutation);

        ck_assert_str_eq(reason.text, cases[i][4]);
    }
}
END_TEST

START_TEST(a_mate_that_the_line_does_not_show_is_not_named)
{
    Position position = position_from("3r2k1/5ppp/8/8/8/8/5PPP/R5K1 w - -");
    Move move = move_in(&position, "Ra2");
    Position after;

    position_make(&after, &position, move);

    Evaluation mate = {.is_mate = true, .value = -1};
    Analysis better = line_from(position, "Kf1", evaluation_of_centipawns(0));
    Analysis shown = line_from(after, "Rd1#", mate);
    Analysis unshown = line_from(after, "Rd7", mate);
    MistakeReason reasons[] = {reason_for(&position, move, &better, &shown),
                               reason_for(&position, move, &better, &unshown)};

    ck_assert_str_eq(reasons[0].text, "allows mate in 1");
    ck_assert_ptr_null(strstr(reasons[1].text, "mate"));
}
END_TEST

TEST_MAIN(the_reason_is_what_the_lines_show, a_mate_that_the_line_does_not_show_is_not_named)
