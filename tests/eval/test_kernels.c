#include "eval/network.h"
#include "eval/simd/kernels.h"
#include "tests/support/support.h"

enum { WIDTH = NETWORK_MAX_WIDTH };

static _Alignas(64) int16_t rows[2 * MAX_ROWS][WIDTH], weights[2 * WIDTH], fast[WIDTH],
    plain[WIDTH], pairs[POSITIONAL_FEATURES * NETWORK_MAX_FEATURE_UNITS];

/* Over the whole 16-bit range too, where sums wrap around. */
static void compare_with_scalar(const Kernels *kernels)
{
    Random random = {1};

    for (int i = 0; i < LENGTH(pairs); i++)
        pairs[i] = (int16_t)random_next(&random);
    for (int round = 0; round < 200; round++) {
        int width = WIDTH_STEP * (1 + random_below(&random, WIDTH / WIDTH_STEP));
        int range = round % 2 ? 1 << 16 : 600;
        int most = round % 4 < 2 ? 2 : MAX_ROWS;
        Half mover = {fast, weights}, opponent = {rows[0], weights + width};
        Rows chosen = {.added_count = random_below(&random, most + 1),
                       .removed_count = random_below(&random, most + 1)};

        for (int i = 0; i < 2 * MAX_ROWS * width; i++)
            rows[i / width][i % width] = (int16_t)(random_below(&random, range) - range / 2);
        for (int i = 0; i < 2 * width; i++)
            weights[i] =
                (int16_t)(random_below(&random, 2 * MAX_OUTPUT_WEIGHT + 1) - MAX_OUTPUT_WEIGHT);
        for (int i = 0; i < MAX_ROWS; i++) {
            chosen.added[i] = rows[i];
            chosen.removed[i] = rows[MAX_ROWS + i];
        }

        kernels->update(fast, rows[5], &chosen, width);
        kernels_scalar()->update(plain, rows[5], &chosen, width);
        ck_assert_mem_eq(fast, plain, (size_t)width * sizeof *fast);
        ck_assert_int_eq(kernels->forward(mover, opponent, width),
                         kernels_scalar()->forward(mover, opponent, width));

        int units = WIDTH_STEP * (1 + round % (NETWORK_MAX_FEATURE_UNITS / WIDTH_STEP));
        uint16_t features[MAX_SIDE_FEATURES];
        int count = random_below(&random, MAX_SIDE_FEATURES + 1);

        for (int i = 0; i < count; i++)
            features[i] = (uint16_t)random_below(&random, POSITIONAL_FEATURES);
        kernels->sum_features(fast, pairs, features, count, units);
        kernels_scalar()->sum_features(plain, pairs, features, count, units);
        ck_assert_mem_eq(fast, plain, 2 * (size_t)units * sizeof *fast);
    }
}

START_TEST(every_kernel_that_can_run_agrees_with_the_scalar_one_bit_for_bit)
{
    compare_with_scalar(kernels_best());
    if (kernels_avx512())
        compare_with_scalar(kernels_avx2());
}
END_TEST

START_TEST(the_forward_pass_clips_and_squares)
{
    memcpy(plain, (int16_t[]){-5, 10, 300}, 3 * sizeof *plain);
    memcpy(weights, (int16_t[]){7, 3, -2}, 3 * sizeof *weights);
    ck_assert_int_eq(kernels_scalar()->forward((Half){plain, weights},
                                               (Half){fast, weights + WIDTH_STEP}, WIDTH_STEP),
                     3 * 10 * 10 - 2 * 255 * 255);
}
END_TEST

START_TEST(every_pair_of_weights_comes_apart_again)
{
    for (int own = -MAX_FEATURE_WEIGHT; own <= MAX_FEATURE_WEIGHT; own++) {
        for (int enemy = -MAX_FEATURE_WEIGHT; enemy <= MAX_FEATURE_WEIGHT; enemy++) {
            int16_t pair = weight_pair(own, enemy);

            if (pair_own_weight(pair) != own || pair_enemy_weight(pair) != enemy)
                ck_abort_msg("%d %d", own, enemy);
        }
    }
}
END_TEST

TEST_MAIN(every_pair_of_weights_comes_apart_again,
          every_kernel_that_can_run_agrees_with_the_scalar_one_bit_for_bit,
          the_forward_pass_clips_and_squares)
