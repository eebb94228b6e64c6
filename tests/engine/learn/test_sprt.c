#include <math.h>

#include "engine/learn/promotion.h"
#include "tests/support/support.h"

/* Of 200 tests of a candidate that is so much stronger, with two games in five drawn. */
static int promotions(double elo)
{
    Random random = {1};
    double score = 1 / (1 + pow(10, -elo / 400));
    int promoted = 0;

    for (int test = 0; test < 200; test++) {
        Pentanomial results = {0};

        while (promotion_outcome(&results) == TEST_UNDECIDED) {
            int half_points = 0;

            for (int game = 0; game < 2; game++) {
                double luck = random_unit(&random);

                half_points += (luck < score - 0.2) + (luck < score + 0.2);
            }
            results.pairs[half_points]++;
        }
        promoted += promotion_outcome(&results) == TEST_PROMOTED;
    }
    return promoted;
}

START_TEST(the_sequential_test_errs_about_as_often_as_it_should)
{
    ck_assert_int_le(promotions(-30), 1);
    ck_assert_int_le(promotions(-5), 30);
    ck_assert_int_ge(promotions(15), 155);
    ck_assert_int_ge(promotions(40), 198);
}
END_TEST

START_TEST(the_estimate_is_that_of_the_pairs)
{
    EloEstimate estimate = pentanomial_elo(&(Pentanomial){{0, 0, 5000, 0, 5000}});

    ck_assert_double_eq_tol(estimate.elo, 190.8, 0.2);
    ck_assert_double_eq_tol(estimate.margin, 4.54, 0.02);
    ck_assert(isfinite(pentanomial_elo(&(Pentanomial){{0, 0, 0, 0, 9}}).margin));
}
END_TEST

TEST_MAIN(the_sequential_test_errs_about_as_often_as_it_should, the_estimate_is_that_of_the_pairs)
