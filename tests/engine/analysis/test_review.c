#include "engine/analysis/review.h"
#include "eval/network_file.h"
#include "tests/support/support.h"

static void stop_at_third(void *context, const char *stage, int done, int total)
{
    AnalysisPool *pool = context;

    ck_assert_str_eq(stage, "position");
    ck_assert_int_eq(total, 5);
    ck_assert_int_le(done, 2);
    pool->signals.stop = done == 2;
}

START_TEST(a_review_that_is_stopped_judges_nothing_and_the_pool_serves_again)
{
    AnalysisPool pool = {.limits.nodes = 3000, .threads = 1, .on_progress = stop_at_third};
    Review review;

    pool.context = &pool;
    ck_assert(analysis_pool_prepare(&pool, NULL));
    ck_assert(review_game(&review, game_from(START_FEN, "f3 e5 g4 Qh4"), &pool, NULL));
    ck_assert(!review.complete && review.plies[1].analysis.done && !review.plies[2].analysis.done);
    ck_assert_int_eq(review.sides[WHITE].judged_moves, 0);
    review_release(&review);

    pool.on_progress = NULL;
    pool.signals.stop = false;
    ck_assert(review_game(&review, game_from(START_FEN, "f3 e5 g4 Qh4"), &pool, NULL));
    ck_assert(review.complete && review.plies[2].verdict == MOVE_BLUNDER);
    review_release(&review);
    analysis_pool_release(&pool);
}
END_TEST

START_TEST(a_piece_ahead_means_the_same_for_every_evaluation)
{
    const Network *networks[] = {NULL, network_embedded()};
    Position ahead = position_from("r1b1kb1r/pppq1ppp/3ppn2/8/8/2NPPN2/PPPQ1PPP/R1B1KB1R w KQkq -");

    for (int i = 0; i < LENGTH(networks); i++) {
        Searcher *searcher = searcher_create(1, NULL);
        PawnScale scale;

        searcher_set_network(searcher, networks[i]);
        ck_assert(pawn_scale_measure(&scale, networks[i], NULL));

        Score score =
            searcher_run(searcher, &(SearchRequest){.position = &ahead, .limits.nodes = 5000})
                .score;
        int centipawns = pawn_scale_centipawns(&scale, score);

        ck_assert_msg(centipawns > 300 && centipawns < 650, "%d", centipawns);
        ck_assert_int_eq(pawn_scale_centipawns(&scale, -score), -centipawns);
        searcher_destroy(searcher);
    }
}
END_TEST

TEST_MAIN(a_review_that_is_stopped_judges_nothing_and_the_pool_serves_again,
          a_piece_ahead_means_the_same_for_every_evaluation)
