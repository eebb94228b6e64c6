#include "eval/network.h"
#include "eval/simd/kernels.h"
#include "tests/support/support.h"

enum { WIDTH = NETWORK_MAX_WIDTH };

static _Alignas(64) int16_t rows[2 * MAX_ROWS][WIDTH], weights[2 * WIDTH], fast[WIDTH],
    plain[WIDTH];

/* Over the whole 16-bit range too, where sums wrap around. */
START_TEST(the_best_kernel_agrees_with_the_scalar_one_bit_for_bit)
{
    Random random = {1};

    for (int round = 0; round < 200; round++) {
        int width = WIDTH_STEP * (1 + random_below(&random, WIDTH / WIDTH_STEP));
        int range = round % 2 ? 1 << 16 : 600;
        int most = round % 4 < 2 ? 2 : MAX_ROWS;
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

        kernels_best()->update(fast, rows[5], &chosen, width);
        kernels_scalar()->update(plain, rows[5], &chosen, width);
        ck_assert_mem_eq(fast, plain, (size_t)width * sizeof *fast);
        ck_assert_int_eq(kernels_best()->forward(fast, rows[0], weights, width),
                         kernels_scalar()->forward(fast, rows[0], weights, width));
    }
}
END_TEST

START_TEST(the_forward_pass_clips_and_squares)
{
    memcpy(plain, (int16_t[]){-5, 10, 300}, 3 * sizeof *plain);
    memcpy(weights, (int16_t[]){7, 3, -2}, 3 * sizeof *weights);
    ck_assert_int_eq(kernels_scalar()->forward(plain, fast, weights, WIDTH_STEP),
                     3 * 10 * 10 - 2 * 255 * 255);
}
END_TEST

TEST_MAIN(the_best_kernel_agrees_with_the_scalar_one_bit_for_bit,
          the_forward_pass_clips_and_squares)
