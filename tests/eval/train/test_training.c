#include <math.h>

#include "board/base/memory.h"
#include "eval/bare_king.h"
#include "eval/evaluator.h"
#include "eval/train/checkpoint.h"
#include "eval/train/gradient.h"
#include "eval/train/trainer.h"
#include "eval/train/wdl_fit.h"
#include "tests/support/support.h"

static Model model;
static Network *network;
static Evaluator *evaluator;
static Dataset dataset;
static Workspace *workspace;

static void start_model(int width)
{
    Random random = {1};

    workspace = workspace_create();
    ck_assert(model_init(&model, (Shape){width, 2}, &random, NULL));
    ck_assert(dataset_add_file(&dataset, "tests/eval/stored/version-1.samples", NULL));
}

START_TEST(the_gradient_matches_finite_differences)
{
    start_model(64);

    const Example *examples = dataset.training.items;
    float *gradient = memory_allocate_aligned(shape_size(model.shape) * sizeof(float));
    double miss = 0, total = 0;

    gradient_accumulate(&model, workspace, examples, 20, 0.25F, gradient);
    for (size_t i = 0; i < shape_size(model.shape);
         i += i < shape_output_weights(model.shape, 0) ? 29 : 1) {
        float weight = model.weights[i];

        model.weights[i] = weight + 0.004F;

        double above = gradient_accumulate(&model, workspace, examples, 20, 0.25F, NULL);

        model.weights[i] = weight - 0.004F;
        miss += fabs((above - gradient_accumulate(&model, workspace, examples, 20, 0.25F, NULL)) /
                         0.008 -
                     gradient[i]);
        total += fabsf(gradient[i]);
        model.weights[i] = weight;
    }
    ck_assert_double_lt(miss, total / 50);
    memory_free_aligned(gradient);
}
END_TEST

static double total_miss, total_size;

static void compare_with_engine(const Position *position)
{
    if (!geometry_is_standard(position->geometry) || bare_king_evaluate(position) != NO_SCORE)
        return;

    Example example = example_of(position);
    double predicted = gradient_predict(&model, workspace, &example);

    evaluator_start(evaluator, position, network);
    total_miss += fabs(evaluator_score(evaluator, position) - predicted);
    total_size += fabs(predicted);
}

static void assert_engine_tracks_model(double share)
{
    evaluator = memory_allocate_aligned(sizeof *evaluator);
    visit_random_positions(8, compare_with_engine);
    ck_assert_double_lt(total_miss, total_size * share);
}

START_TEST(training_lowers_the_loss_and_the_quantised_network_tracks_the_floats)
{
    Trainer trainer;

    start_model(64);
    ck_assert(trainer_init(&trainer, &model,
                           (Schedule){.threads = 2, .rate = 0.003, .result_share = 0.25}, NULL));

    double before = trainer_loss(&trainer, &dataset.training);

    for (int step = 0; step < 200; step++)
        trainer_learn(&trainer, dataset.training.items, dataset.training.count, step / 200.0);
    ck_assert_double_lt(trainer_loss(&trainer, &dataset.training), before / 4);
    trainer_release(&trainer);

    network = model_quantise(&model, NULL);
    assert_engine_tracks_model(0.06);
}
END_TEST

START_TEST(a_wider_model_starts_with_the_scores_of_the_network_it_adopts)
{
    start_model(96);
    network = network_load("tests/eval/stored/version-1.net", NULL);
    ck_assert(model_adopt(&model, network, NULL));
    assert_engine_tracks_model(0.01);
}
END_TEST

START_TEST(a_stored_checkpoint_of_version_1_still_opens)
{
    int epochs = 0;

    start_model(32);
    ck_assert(checkpoint_load(&model, &epochs, "tests/eval/stored/version-1.checkpoint", NULL));
    ck_assert_int_eq(epochs, 2);
    network = network_load("tests/eval/stored/version-1.net", NULL);
    assert_engine_tracks_model(0.06);
}
END_TEST

START_TEST(a_game_given_twice_counts_once)
{
    start_model(32);

    size_t positions = dataset.training.count;

    ck_assert(dataset_add_file(&dataset, "tests/eval/stored/version-1.samples", NULL));
    ck_assert(dataset.games == 6 && dataset.repeated_games == 6 &&
              dataset.training.count == positions);
}
END_TEST

START_TEST(labels_are_for_the_mover_and_hindsight_runs_from_score_to_result)
{
    Dataset wise = {.hindsight = 1};
    double agreement = 0;

    start_model(32);
    ck_assert(dataset_add_file(&wise, "tests/eval/stored/version-1.samples", NULL));
    for (size_t i = 0; i < dataset.training.count; i++) {
        const Example *example = &dataset.training.items[i];

        ck_assert_double_eq_tol(example->outlook, UINT16_MAX / (1 + exp(-example->score / 400.0)),
                                1);
        ck_assert_double_eq_tol(wise.training.items[i].outlook,
                                UINT16_MAX * example->half_points / 2.0, 1);
        agreement += example->score * (example->half_points - 1);
    }
    ck_assert_double_gt(agreement, 50.0 * dataset.training.count);
    dataset_release(&wise);
}
END_TEST

START_TEST(the_fit_recovers_the_model_that_made_the_results)
{
    static Example items[20000];
    const WdlModel truth = {{260, 150}, {70, 130}};
    Random random = {1};

    for (int i = 0; i < LENGTH(items); i++) {
        int score = random_below(&random, 1200) - 600, material = 16 + random_below(&random, 63);
        double luck = random_unit(&random);
        int half_points = (luck < wdl_win_chance(&truth, score, material)) +
                          (luck < 1 - wdl_win_chance(&truth, -score, material));

        items[i] = (Example){.score = (int16_t)score,
                             .half_points = (uint8_t)half_points,
                             .material = (uint8_t)material};
    }

    WdlModel fitted = wdl_fit(&(Examples){items, LENGTH(items), LENGTH(items)});

    for (int i = 0; i < 2; i++) {
        ck_assert_double_eq_tol(fitted.midpoint[i], truth.midpoint[i], 12);
        ck_assert_double_eq_tol(fitted.spread[i], truth.spread[i], 12);
    }
}
END_TEST

TEST_MAIN(the_gradient_matches_finite_differences,
          training_lowers_the_loss_and_the_quantised_network_tracks_the_floats,
          a_wider_model_starts_with_the_scores_of_the_network_it_adopts,
          a_stored_checkpoint_of_version_1_still_opens, a_game_given_twice_counts_once,
          labels_are_for_the_mover_and_hindsight_runs_from_score_to_result,
          the_fit_recovers_the_model_that_made_the_results)
