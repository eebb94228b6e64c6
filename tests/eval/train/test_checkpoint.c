#include "eval/train/checkpoint.h"
#include "tests/support/support.h"

static Model model, copy;
static TrainingProgress run;

static bool reads_back(void)
{
    Path path = scratch_path("checkpoint");

    model_release(&copy);
    ck_assert(checkpoint_save(&model, &(TrainingProgress){3, 4000000000, 5, 6}, path.text, NULL));
    return checkpoint_load(&copy, &run, path.text, NULL);
}

START_TEST(every_array_reads_back)
{
    ck_assert(model_init(&model, (NetworkShape){96, 2, 3, 64}, NULL));
    model_randomize(&model, &(Random){1});
    model.average[5][1] = 0.5F;
    model.moments.momentum[shape_output_biases(model.shape)][1] = -7;
    model.factor_moments.variance[3 * NETWORK_INPUTS - 1][31] = 9;
    model.steps = 77;
    model.grown_tiles = 5;
    ck_assert(reads_back());
    ck_assert_mem_eq(copy.weights, model.weights,
                     (4 * shape_array_rows(model.shape) + 6 * NETWORK_INPUTS) * sizeof(FloatRow));
    ck_assert(copy.steps == 77 && copy.grown_tiles == 5 && run.epochs_done == 3 &&
              run.positions_done == 4000000000 && run.data_and_settings_id == 5 &&
              run.start_id == 6);
}
END_TEST

START_TEST(numbers_that_training_cannot_reach_are_refused)
{
    ck_assert(model_init(&model, (NetworkShape){WIDTH_STEP, 1, 1, 0}, NULL));
    model.weights[0][0] = WEIGHT_LIMIT;
    ck_assert(reads_back());
    model.weights[0][0] = 2;
    ck_assert(!reads_back());
    model.weights[0][0] = 0;
    model.moments.variance[0][0] = -1;
    ck_assert(!reads_back());
}
END_TEST

TEST_MAIN(every_array_reads_back, numbers_that_training_cannot_reach_are_refused)
