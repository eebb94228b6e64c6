#include "board/base/memory.h"
#include "board/notation/fen.h"
#include "eval/classical.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "tests/support/support.h"

static Evaluator *fresh;

static Score score_afresh(const Position *position, const Network *network)
{
    if (!fresh)
        fresh = memory_allocate_aligned(sizeof *fresh);
    evaluator_start(fresh, position, network);
    return evaluator_score(fresh, position);
}

static Score score_of(const char *fen, const Network *network)
{
    Position position = position_from(fen);

    return score_afresh(&position, network);
}

/* Wanders up and down a line, asking only now and then, as the search does. */
START_TEST(lazy_updates_equal_recomputed_scores)
{
    static Position line[MAX_PLY];
    Evaluator *lazy = memory_allocate_aligned(sizeof *lazy);
    Random random = {1};

    for (int game = 0; game < 40; game++) {
        line[0] = position_from(KIWIPETE_FEN);
        if (game % 2)
            position_start_chess960(line, random_below(&random, 960));
        evaluator_start(lazy, line, network_embedded());
        for (int step = 0, ply = 0; step < 400; step++) {
            Move move = random_legal_move(&line[ply], &random);

            if (ply > 0 &&
                (move == NO_MOVE || ply == MAX_PLY - 1 || random_below(&random, 3) == 0)) {
                evaluator_unmake(lazy);
                ply--;
            } else {
                evaluator_make(lazy, &line[ply + 1], &line[ply], move);
                ply++;
            }
            if (random_below(&random, 3) == 0)
                ck_assert_int_eq(evaluator_score(lazy, &line[ply]),
                                 score_afresh(&line[ply], network_embedded()));
        }
    }
    memory_free_aligned(lazy);
}
END_TEST

static void check_symmetry(const Position *position)
{
    Position flipped;

    position_flip_colors(&flipped, position);
    ck_assert_msg(score_afresh(position, NULL) == score_afresh(&flipped, NULL) &&
                      score_afresh(position, network_embedded()) ==
                          score_afresh(&flipped, network_embedded()),
                  "%s", fen_format(position).text);
}

START_TEST(colour_flipped_positions_score_alike)
{
    visit_random_positions(24, check_symmetry);
}
END_TEST

START_TEST(a_rook_more_is_good_for_its_owner)
{
    const Network *networks[] = {NULL, network_embedded()};

    ck_assert_ptr_nonnull(network_embedded());
    for (int i = 0; i < 2; i++) {
        ck_assert_int_gt(
            score_of("1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQk -", networks[i]), 250);
        ck_assert_int_lt(
            score_of("1nbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR b KQk -", networks[i]), -250);
    }
}
END_TEST

START_TEST(a_small_board_uses_the_classical_evaluation)
{
    Position position = position_from(variant_start_fen(VARIANT_SMALL));

    ck_assert_int_eq(score_afresh(&position, network_embedded()), classical_evaluate(&position));
}
END_TEST

START_TEST(a_bare_king_is_driven_to_a_corner_where_it_can_be_mated)
{
    ck_assert_int_gt(score_of("k7/8/2K5/8/8/8/8/7R w - -", NULL),
                     score_of("8/8/2K5/8/4k3/8/8/7R w - -", NULL));
    ck_assert_int_gt(score_of("7k/8/5K2/8/8/8/8/1NB5 w - -", NULL),
                     score_of("7k/8/5K2/8/8/8/8/1N1B4 w - -", NULL));
    ck_assert_int_eq(score_of("7k/8/5K2/8/8/8/8/1NN5 w - -", network_embedded()), SCORE_DRAW);
}
END_TEST

START_TEST(bishop_and_knight_gain_nothing_by_the_last_step_into_the_corner)
{
    ck_assert_int_gt(score_of("6k1/8/5K2/8/8/8/8/1NB5 w - -", NULL),
                     score_of("7k/8/5K2/8/8/8/8/1NB5 w - -", NULL));
}
END_TEST

START_TEST(chances_add_up_and_follow_the_score)
{
    const WdlModel *model = &network_embedded()->wdl;
    Wdl last = wdl_of(model, -SCORE_MATE, 40);

    for (Score score = -SCORE_MAX_EVAL; score <= SCORE_MAX_EVAL; score += 50) {
        Wdl wdl = wdl_of(model, score, 40);

        ck_assert(wdl.draw >= 0 && wdl.win + wdl.draw + wdl.loss == 1000 && wdl.win >= last.win);
        last = wdl;
    }
    ck_assert_int_eq(last.win, 1000);
}
END_TEST

TEST_MAIN(lazy_updates_equal_recomputed_scores, colour_flipped_positions_score_alike,
          a_rook_more_is_good_for_its_owner, a_small_board_uses_the_classical_evaluation,
          a_bare_king_is_driven_to_a_corner_where_it_can_be_mated,
          bishop_and_knight_gain_nothing_by_the_last_step_into_the_corner,
          chances_add_up_and_follow_the_score)
