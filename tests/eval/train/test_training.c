#include <math.h>

#include "board/base/memory.h"
#include "eval/bare_king.h"
#include "eval/evaluator.h"
#include "eval/network_file.h"
#include "eval/train/checkpoint.h"
#include "eval/train/dataset.h"
#include "eval/train/trainer.h"
#include "eval/train/wdl_fit.h"
#include "tests/support/support.h"

#define STORED "tests/eval/stored/version-1"

static Model model;
static Network *network, *other;
static Evaluator *evaluator;
static Dataset dataset;

static StepSettings settings = {.rate = 0.002, .smoothing = 0.1, .averaging = 0.05};

static void start_model(NetworkShape shape)
{
    ck_assert(model_init(&model, shape, NULL));
    model_randomize(&model, &(Random){1});
    if (dataset.games == 0)
        ck_assert(dataset_add_file(&dataset, STORED ".samples", NULL));
}

/* Returns the mean loss before the last step. */
static double train(int threads, int steps)
{
    ThreadPool *pool = thread_pool_create(threads, NULL);
    Trainer *trainer = trainer_create(&model, pool, 0.25, NULL);
    double loss = 0;

    for (int step = 0; step < steps; step++) {
        loss = trainer_backpropagate(trainer, dataset.training.items, dataset.training.count);
        trainer_step(trainer, settings);
    }
    trainer_destroy(trainer);
    thread_pool_destroy(pool);
    return loss / (double)dataset.training.count;
}

/* The network's definition, in plain doubles. */
static double plain_score(const Example *example)
{
    NetworkShape shape = model.shape;
    int bucket = network_output_bucket(bitboard_count(example->occupied), shape.output_buckets);
    double output = model.weights[shape_output_biases(shape)][bucket];
    Position position;
    FeatureList features[COLORS];

    example_place_pieces(example, &position);
    features_of(&position, features);
    for (Color color = WHITE; color < COLORS; color++) {
        int orientation = network_orientation(example->king[color], color);
        int first =
            NETWORK_INPUTS * king_bucket_of(example->king[color] ^ orientation, shape.king_buckets);

        for (int unit = 0; unit < shape.width; unit++) {
            double sum = *weight_at(model.weights, shape, shape_bias_row(shape), unit);
            int n = 0;

            for (Bitboard set = example->occupied; set; n++)
                sum += *weight_at(model.weights, shape,
                                  first + network_input(color, orientation,
                                                        example->pieces[n / 2] >> 4 * (n % 2) & 15,
                                                        bitboard_pop(&set)),
                                  unit);
            for (Color owner = WHITE; unit < shape.feature_units && owner < COLORS; owner++) {
                for (int i = 0; i < features[owner].count; i++)
                    sum += *weight_at(
                        model.weights, shape,
                        shape_feature_row(shape, features[owner].items[i], owner != color), unit);
            }
            sum = fmin(fmax(sum, 0), 1);
            output +=
                sum * sum *
                *weight_at(model.weights, shape, shape_output_row(shape, bucket) + color, unit);
        }
    }
    return output * SCORE_PER_OUTPUT;
}

static double plain_loss(const Example *examples, int count)
{
    double loss = 0;

    for (int i = 0; i < count; i++) {
        double miss =
            fabs(1 / (1 + exp(-plain_score(&examples[i]) / SCORE_PER_LOGIT)) -
                 0.25 * examples[i].half_points / 2 - 0.75 * examples[i].td_return / UINT16_MAX);

        loss += miss * miss;
    }
    return loss;
}

static bool is_input(size_t array_row)
{
    int row = (int)(array_row < shape_tile_start(model.shape, 1)
                        ? array_row
                        : array_row - shape_tile_start(model.shape, 1));

    return array_row < shape_output_biases(model.shape) &&
           (row < shape_bias_row(model.shape) || row >= shape_rows(model.shape));
}

START_TEST(the_gradient_matches_finite_differences)
{
    enum { COUNT = 6 };

    start_model((NetworkShape){64, 2, 3, 32});
    examples_shuffle(dataset.training.items, dataset.training.count, &(Random){1});

    const Example *examples = dataset.training.items;
    ThreadPool *pool = thread_pool_create(2, NULL);
    Trainer *trainer = trainer_create(&model, pool, 0.25, NULL);
    float *weights = (float *)model.weights;
    double miss = 0, total = 0;

    ck_assert_double_eq_tol(trainer_backpropagate(trainer, examples, COUNT),
                            plain_loss(examples, COUNT), 0.003);
    for (size_t i = 0; i < shape_array_rows(model.shape) * TILE_UNITS;
         i += is_input(i / TILE_UNITS) ? 97 : 1) {
        float weight = weights[i];
        float gradient = ((float *)trainer_gradients(trainer))[i];

        weights[i] = weight + 0.002F;

        double above = plain_loss(examples, COUNT);

        weights[i] = weight - 0.002F;
        miss += fabs((above - plain_loss(examples, COUNT)) / 0.004 - gradient);
        total += fabsf(gradient);
        weights[i] = weight;
    }
    ck_assert_double_lt(miss, total / 50);
    trainer_destroy(trainer);
    thread_pool_destroy(pool);
}
END_TEST

static double total_miss, total_size;

static Score engine_score(const Position *position, const Network *by)
{
    if (!evaluator)
        evaluator = memory_allocate_aligned(sizeof *evaluator);
    evaluator_forget(evaluator);
    evaluator_start(evaluator, position, by);
    return evaluator_score(evaluator, position);
}

static void compare_with_engine(const Position *position)
{
    if (!geometry_is_standard(position->geometry) || bare_king_evaluate(position) != NO_SCORE)
        return;

    Example example = example_of(position);
    double predicted = plain_score(&example);

    total_miss += fabs(engine_score(position, network) - predicted);
    total_size += fabs(predicted);
}

static void assert_engine_tracks_model(double share)
{
    visit_random_positions(8, compare_with_engine);
    ck_assert_double_lt(total_miss, total_size * share);
}

START_TEST(training_lowers_the_loss_and_the_quantised_network_tracks_the_floats)
{
    SKIP_UNDER_TSAN();

    start_model((NetworkShape){64, 2, 5, 32});

    double before = train(2, 1);

    ck_assert_double_lt(train(2, 150), before / 4);
    network = model_quantise(model.shape, model.weights, NULL);
    assert_engine_tracks_model(0.06);

    memcpy(model.weights, model.average, shape_array_rows(model.shape) * sizeof(FloatRow));
    ck_assert_double_lt(train(1, 1), before / 4);
}
END_TEST

START_TEST(the_weights_do_not_depend_on_the_threads)
{
    start_model((NetworkShape){96, 2, 2, 64});
    train(1, CASES(20));

    Model alone = model;

    start_model(alone.shape);
    train(3, CASES(20));
    ck_assert_mem_eq(alone.weights, model.weights,
                     shape_array_rows(model.shape) * sizeof(FloatRow));
    model_release(&alone);
}
END_TEST

static void compare_networks(const Position *position)
{
    ck_assert_int_eq(engine_score(position, network), engine_score(position, other));
}

START_TEST(growing_in_width_buckets_and_features_changes_no_score)
{
    SKIP_UNDER_TSAN();

    static const struct {
        NetworkShape from, to;
        uint64_t grown_tiles;
    } cases[] = {{{32, 2, 3, 0}, {96, 8, NETWORK_MAX_KING_BUCKETS, 32}, 5},
                 {{64, 2, 1, 32}, {128, 2, 2, 64}, 10},
                 {{96, 2, 1, 32}, {128, 2, 1, 96}, 6},
                 {{64, 2, 1, 32}, {64, 2, 1, 32}, 0}};

    for (int i = 0; i < LENGTH(cases); i++) {
        start_model(cases[i].from);
        train(1, CASES(20));
        network = model_quantise(model.shape, model.weights, NULL);
        model_release(&model);

        start_model(cases[i].to);
        ck_assert(model_adopt(&model, network, NULL));
        ck_assert_uint_eq(model.grown_tiles, cases[i].grown_tiles);
        other = model_quantise(model.shape, model.average, NULL);
        visit_random_positions(4, compare_networks);
        model_release(&model);
        network_destroy(network);
        network_destroy(other);
    }
}
END_TEST

static double loss_after_growing(double catch_up_rate)
{
    start_model((NetworkShape){64, 2, 1, 32});
    ck_assert(model_adopt(&model, network, NULL));
    settings = (StepSettings){.rate = 1e-5, .catch_up_rate = catch_up_rate};

    double loss = train(1, 100);

    model_release(&model);
    return loss;
}

START_TEST(new_units_catch_up_at_a_rate_of_their_own)
{
    SKIP_UNDER_TSAN();

    network = network_load(STORED ".net", NULL);
    ck_assert_double_lt(loss_after_growing(0.003), loss_after_growing(0) / 2);
}
END_TEST

START_TEST(a_stored_checkpoint_of_version_1_still_opens)
{
    TrainingProgress run;

    ck_assert(checkpoint_load(&model, &run, STORED ".checkpoint", NULL));
    ck_assert_int_eq(run.epochs_done, 2);
    network = network_load(STORED ".net", NULL);
    assert_engine_tracks_model(0.06);
}
END_TEST

START_TEST(a_game_given_twice_counts_once)
{
    start_model((NetworkShape){32, 1, 1, 0});

    size_t positions = dataset.training.count;

    ck_assert(dataset_add_file(&dataset, "tests/eval/stored/version-1.samples", NULL));
    ck_assert(dataset.games == 6 && dataset.repeated_games == 6 &&
              dataset.training.count == positions);
}
END_TEST

START_TEST(labels_are_for_the_mover_and_lambda_runs_from_score_to_result)
{
    Dataset wise = {.td_lambda = 1};
    double agreement = 0;

    start_model((NetworkShape){32, 1, 1, 0});
    ck_assert(dataset_add_file(&wise, "tests/eval/stored/version-1.samples", NULL));
    for (size_t i = 0; i < dataset.training.count; i++) {
        const Example *example = &dataset.training.items[i];

        ck_assert_double_eq_tol(example->td_return,
                                UINT16_MAX / (1 + exp(-example->score / (double)SCORE_PER_LOGIT)),
                                1);
        ck_assert_double_eq_tol(wise.training.items[i].td_return,
                                UINT16_MAX * example->half_points / 2.0, 1);
        agreement += example->score * (example->half_points - 1);
    }
    ck_assert_double_gt(agreement, 50.0 * dataset.training.count);
    dataset_release(&wise);
}
END_TEST

static float first_return(const char *fen, bool exact)
{
    static const char *const shuffle[] = {"Kd1", "Kd8", "Ke1", "Ke8"};
    static SampleGame game = {.result = RESULT_DRAW, .plies = 12};
    Example examples[12];
    Position position = game.start = position_from(fen);

    for (int ply = 0; ply < game.plies; ply++) {
        game.moves[ply] = move_in(&position, shuffle[ply % 4]);
        game.scores[ply] = (int16_t)((ply % 2 ? -2 : 2) * SCORE_PER_LOGIT);
        position_play(&position, game.moves[ply]);
    }
    game.exact[1] = exact;
    game.scores[1] = exact ? 0 : -2 * SCORE_PER_LOGIT;
    ck_assert_int_eq(examples_from_game(examples, &game, 0.6), 12);
    return (float)examples[exact].td_return / UINT16_MAX;
}

START_TEST(the_result_reaches_through_a_stall_and_a_tablebase_verdict_stands)
{
    ck_assert_float_eq_tol(first_return("4k3/p7/8/8/8/8/P7/R3K3 w - - 0 40", false), 0.88F, 0.01F);
    ck_assert_float_eq_tol(first_return("4k3/p7/8/8/8/8/P7/R3K3 w - - 30 40", false), 0.62F, 0.01F);
    ck_assert_float_eq_tol(first_return("4k3/p7/8/8/8/8/P7/R3K3 w - - 0 40", true), 0.5F, 0.001F);
}
END_TEST

START_TEST(a_game_without_a_result_is_labelled_by_its_scores_alone)
{
    static SampleGame game = {.result = RESULT_NONE, .plies = 2, .scores = {0, -SCORE_PER_LOGIT}};
    Position position = game.start = position_from(START_FEN);
    const double last = 1 / (1 + exp(1));
    Example examples[2];

    game.moves[0] = move_in(&position, "e4");
    position_play(&position, game.moves[0]);
    game.moves[1] = move_in(&position, "e5");
    ck_assert_int_eq(examples_from_game(examples, &game, 0.5), 2);
    ck_assert_double_eq_tol(example_target(&examples[1], 0.5F), last, 0.001);
    ck_assert_double_eq_tol(example_target(&examples[0], 0.5F), (0.5 + 1 - last) / 2, 0.001);
}
END_TEST

START_TEST(the_fit_recovers_the_model_that_made_the_results)
{
    SKIP_UNDER_TSAN();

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
          the_weights_do_not_depend_on_the_threads,
          growing_in_width_buckets_and_features_changes_no_score,
          new_units_catch_up_at_a_rate_of_their_own, a_stored_checkpoint_of_version_1_still_opens,
          a_game_given_twice_counts_once,
          labels_are_for_the_mover_and_lambda_runs_from_score_to_result,
          the_result_reaches_through_a_stall_and_a_tablebase_verdict_stands,
          a_game_without_a_result_is_labelled_by_its_scores_alone,
          the_fit_recovers_the_model_that_made_the_results)
