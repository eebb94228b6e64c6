#include "eval/train/checkpoint.h"
#include "tests/support/support.h"

static bool reads_back(Model *model)
{
    Path path = scratch_path("checkpoint");
    int epochs = 0;

    ck_assert(checkpoint_save(model, 1, path.text, NULL));
    return checkpoint_load(model, &epochs, path.text, NULL);
}

START_TEST(numbers_that_training_cannot_reach_are_refused)
{
    Random random = random_stream(1, 0);
    Model model;

    ck_assert(model_init(&model, (Shape){NETWORK_WIDTH_STEP, 1}, &random, NULL));
    model.weights[0] = (float)MAX_OUTPUT_WEIGHT / OUTPUT_ONE;
    ck_assert(reads_back(&model));
    model.weights[0] = 2;
    ck_assert(!reads_back(&model));
    model.weights[0] = 0;
    model.variance[0] = -1;
    ck_assert(!reads_back(&model));
    model_release(&model);
}
END_TEST

TEST_MAIN(numbers_that_training_cannot_reach_are_refused)
