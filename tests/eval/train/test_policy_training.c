#include <math.h>

#include "board/movegen.h"
#include "eval/train/policy_trainer.h"
#include "search/threats.h"
#include "tests/support/support.h"

static PolicyTrainer trainer;
static Policy policy;
static float rate;
static int asked, right;

/* The teacher's rule: of the quiet moves, the one that ends nearest the far side, if only one does.
 */
static Move most_advanced(const Position *position, MoveList *list)
{
    Move best = NO_MOVE;
    int furthest = -1;

    movegen_quiet(position, threats_in(position).any, list);
    for (int i = 0; i < list->count; i++) {
        int rank = square_rank(move_to(list->moves[i]) ^ 56 * position->side);

        if (rank >= furthest)
            best = rank > furthest ? list->moves[i] : NO_MOVE;
        furthest = int_max(furthest, rank);
    }
    return best != NO_MOVE && policy_can_learn_from(position, best, 0) ? best : NO_MOVE;
}

static void teach(const Position *position)
{
    MoveList list;
    Move best = most_advanced(position, &list);

    if (best != NO_MOVE) {
        asked++;
        right += policy_trainer_learn(&trainer, position, best, rate).was_first_choice;
    }
}

static double share_right_in_a_pass(float at_rate)
{
    rate = at_rate;
    asked = right = 0;
    visit_random_positions(20, teach);
    return (double)right / asked;
}

START_TEST(training_finds_the_teachers_moves)
{
    policy_trainer_randomize(&trainer, &(Random){1});
    ck_assert_double_lt(share_right_in_a_pass(0), 0.2);
    for (int pass = 0; pass < 4; pass++)
        share_right_in_a_pass(0.02F);
    ck_assert_double_gt(share_right_in_a_pass(0), 0.9);
}
END_TEST

static void compare_losses(const Position *position)
{
    MoveList list;
    Move best = most_advanced(position, &list);
    int16_t ratings[MAX_MOVES];
    double loss = 0;

    if (best == NO_MOVE)
        return;
    policy_rate(&policy, position, &list, ratings);
    for (int i = 0; i < list.count; i++)
        loss += log1p(exp((list.moves[i] == best ? -1.0 : 1.0) * ratings[i] / POLICY_ONE));
    ck_assert_double_eq_tol(loss, policy_trainer_learn(&trainer, position, best, 0).loss,
                            0.04 * loss + 0.01);
}

START_TEST(the_engine_rates_moves_as_the_trainer_does)
{
    policy_trainer_randomize(&trainer, &(Random){1});
    share_right_in_a_pass(0.02F);
    policy_trainer_quantise(&trainer, &policy);
    visit_random_positions(20, compare_losses);
}
END_TEST

START_TEST(captures_evasions_and_decided_games_teach_nothing)
{
    Position position = position_from(KIWIPETE_FEN);
    Position checked = position_from("4k3/8/8/8/8/8/8/4R1K1 b - -");

    ck_assert(policy_can_learn_from(&position, move_in(&position, "O-O"), -300));
    ck_assert(!policy_can_learn_from(&position, move_in(&position, "O-O"), -2000));
    ck_assert(!policy_can_learn_from(&position, move_in(&position, "Bxa6"), 0));
    ck_assert(!policy_can_learn_from(&checked, move_in(&checked, "Kd7"), 0));
}
END_TEST

TEST_MAIN(training_finds_the_teachers_moves, the_engine_rates_moves_as_the_trainer_does,
          captures_evasions_and_decided_games_teach_nothing)
