#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "engine/learn/new_games.h"
#include "engine/learn/replay_window.h"
#include "engine/learn/turn_examples.h"
#include "engine/selfplay/selfplay.h"
#include "eval/train/trainer.h"
#include "tests/support/support.h"

enum { DRAWN = 20000 };

static ThreadPool *pool;
static Path folder;
static Shards shards;
static NetworkTotals totals;
static Example examples[DRAWN];

static void fail_on_warning(void *context, const char *message)
{
    (void)context;
    ck_abort_msg("%s", message);
}

static void add_shard(const char *name, int64_t games, int64_t nodes, int ending_percent)
{
    Selfplay selfplay = {.nodes = nodes,
                         .mix = {.ending_percent = ending_percent},
                         .seed = (uint64_t)totals.games,
                         .games = games,
                         .plies = INT64_MAX,
                         .deadline_ms = INT64_MAX};
    FilePath path;
    SampleLog log;

    if (!pool) {
        pool = thread_pool_create(2, NULL);
        folder = scratch_path(name);
        ck_assert(folder_create(folder.text, NULL) &&
                  folder_create(folder_path(folder.text, OWN_SHARDS).text, NULL));
    }
    path = folder_path(folder.text, name);
    ck_assert(sample_log_open(&log, path.text, selfplay.seed, NULL) &&
              selfplay_run(&selfplay, &log, pool, NULL));
    sample_log_close(&log);
    ck_assert(
        shards_scan(&shards, &(ShardScan){folder.text, &totals, 1, fail_on_warning, NULL}, NULL));
}

static void draw(const Recipe *recipe, int64_t positions, uint64_t seed)
{
    ReplayWindow window = {folder.text, &shards, recipe, positions, totals.positions};

    ck_assert_uint_eq(replay_window_draw(&window, examples, DRAWN, seed, pool), DRAWN);
    examples_shuffle(examples, DRAWN, &(Random){seed});
}

static int openings_drawn(void)
{
    int count = 0;

    for (int i = 0; i < DRAWN; i++)
        count += bitboard_count(examples[i].occupied) > 8;
    return count;
}

/* Those that follow one a move away. */
static size_t neighbours_alike(size_t count)
{
    size_t alike = 0;

    for (size_t i = 1; i < count; i++)
        alike +=
            bitboard_count(examples[i].occupied ^ examples[i - 1].occupied) <= 2 ||
            bitboard_count(examples[i].occupied ^ __builtin_bswap64(examples[i - 1].occupied)) <= 2;
    return alike;
}

START_TEST(it_draws_from_the_newest_games_and_a_shuffle_parts_them)
{
    const Recipe recipe = {.nodes = 1};

    add_shard("openings.samples", 100, 1, 0);
    add_shard("endings.samples", 100, 1, 100);
    draw(&recipe, shards.items[1].positions, 1);
    ck_assert_int_eq(openings_drawn(), 0);
    draw(&recipe, totals.positions, 1);
    ck_assert_int_gt(openings_drawn(), DRAWN / 4);
    ck_assert_uint_lt(neighbours_alike(DRAWN), DRAWN / 100);
}
END_TEST

START_TEST(a_file_that_grows_is_among_the_newest_again)
{
    add_shard("growing.samples", 2, 1, 0);
    add_shard("other.samples", 2, 1, 0);
    add_shard("growing.samples", 2, 1, 0);
    ck_assert_int_eq(totals.games, 6);
    ck_assert_str_eq(shards.items[1].name, "growing.samples");
}
END_TEST

START_TEST(deeper_searches_and_newer_networks_weigh_more)
{
    ReplayWindow window = {.recipe = &(Recipe){.nodes = 25}};

    add_shard("deep.samples", 2, 100, 0);
    ck_assert_double_eq_tol(replay_window_weight(&window, shards.items), 2, 1e-9);
    window.total_positions = 6000000;
    ck_assert_double_eq_tol(replay_window_weight(&window, shards.items), 0.5, 1e-9);
}
END_TEST

/* Reads all the new games, a few at a time. Returns the number of examples that there then are. */
static size_t read_new_games(size_t count)
{
    while (new_games_positions(&shards) > 0) {
        ck_assert_uint_le(count + SAMPLE_MAX_PLIES + 100, DRAWN);
        count +=
            new_games_read(&shards, folder.text, 0.5, examples + count, SAMPLE_MAX_PLIES + 100);
    }
    return count;
}

static void add_examples_of_shard(Examples *list, const char *name)
{
    SampleReader *reader = sample_reader_create(folder_path(folder.text, name).text, NULL);
    SampleGame game;

    while (sample_reader_next(reader, &game, NULL) == READ_OK)
        ck_assert(examples_add_game(list, &game, 0.5));
    sample_reader_destroy(reader);
}

static int compare_examples(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Example));
}

START_TEST(the_first_pass_takes_each_game_once_though_files_grow_and_move)
{
    Examples all = {0};

    add_shard("extended.samples", 10, 1, 0);
    add_shard("moving.samples", 10, 1, 0);
    ck_assert_int_eq(new_games_positions(&shards), totals.positions);

    size_t count = read_new_games(0);

    ck_assert_int_eq(rename(folder_path(folder.text, "moving.samples").text,
                            folder_path(folder.text, "moved.samples").text),
                     0);
    add_shard("extended.samples", 10, 1, 0);
    count = read_new_games(count);
    add_examples_of_shard(&all, "extended.samples");
    add_examples_of_shard(&all, "moved.samples");
    ck_assert_ptr_nonnull(all.items);
    ck_assert_uint_eq(count, all.count);
    qsort(examples, count, sizeof(Example), compare_examples);
    qsort(all.items, count, sizeof(Example), compare_examples);
    ck_assert_mem_eq(examples, all.items, count * sizeof(Example));
    free(all.items);
}
END_TEST

START_TEST(the_first_pass_resumes_at_the_newest_games_and_passes_over_a_lost_file)
{
    add_shard("lost.samples", 10, 1, 0);
    add_shard("kept.samples", 30, 1, 0);
    ck_assert_int_eq(remove(folder_path(folder.text, "lost.samples").text), 0);

    size_t whole = read_new_games(0);
    int64_t half = shards.items[1].positions / 2;

    new_games_seek(&shards, half);
    ck_assert_int_eq(new_games_positions(&shards), half);
    ck_assert_double_eq_tol((double)read_new_games(0) / (double)whole, 0.5, 0.15);
}
END_TEST

static void check_turn(int reuse)
{
    add_shard("games.samples", 60, 1, 0);

    size_t once = read_new_games(0);
    Learner learner = {.options.folder = folder.text,
                       .recipe = {.nodes = 1, .reuse = reuse},
                       .state = {.shards = shards, .totals = totals},
                       .pool = pool};

    ck_assert_uint_gt(neighbours_alike(once), once / 2);
    new_games_seek(&learner.state.shards, totals.positions);

    size_t count = turn_examples_gather(&learner, examples, DRAWN);

    ck_assert_uint_eq(count, (size_t)reuse * once);
    ck_assert_uint_lt(neighbours_alike(count), count / 100);
}

START_TEST(a_turn_shuffles_the_new_games)
{
    check_turn(1);
}
END_TEST

START_TEST(a_turn_shuffles_them_with_as_many_replayed_ones_as_the_reuse_asks_for)
{
    check_turn(3);
}
END_TEST

/* Trains so many examples, as the loop would. Returns the network of the model's average. */
static Network *train(const Network *start, const Recipe *recipe, double count)
{
    Model model;

    ck_assert(model_init(&model, recipe->shape, NULL));
    model_randomize(&model, &(Random){1});
    ck_assert(!start || model_adopt(&model, start, NULL));

    Trainer *trainer = trainer_create(&model, pool, 0, NULL);

    for (int round = 0; round < count / DRAWN; round++) {
        draw(recipe, totals.positions, (uint64_t)round);
        for (int at = 0; at + recipe->batch <= DRAWN; at += recipe->batch) {
            trainer_backpropagate(trainer, examples + at, (size_t)recipe->batch);
            trainer_step(trainer, recipe->step);
        }
    }

    Network *network = model_quantise(model.shape, model.average, NULL);

    trainer_destroy(trainer);
    model_release(&model);
    return network;
}

static double loss_of(const Network *network)
{
    Model model;

    ck_assert(model_init(&model, network->shape, NULL) && model_adopt(&model, network, NULL));

    Trainer *trainer = trainer_create(&model, pool, 0, NULL);
    double loss = trainer_loss(trainer, examples, DRAWN);

    trainer_destroy(trainer);
    model_release(&model);
    return loss;
}

static Recipe small_recipe(int64_t held)
{
    Recipe recipe = recipe_for(totals.positions, held, &(Recipe){.shape.width = 32, .nodes = 1});

    recipe.batch = 250;
    recipe.step.averaging = 0.01 * (double)held / (double)totals.positions;
    return recipe;
}

/* The most that a game is learnt, over the mean reuse at the end. */
static double worst_overuse(int64_t at_start, int64_t positions_a_turn)
{
    enum { TURNS = 400 };
    double draws[TURNS] = {0}, most = 0, reuse = 0;

    for (int turn = 1; turn <= TURNS; turn++) {
        int64_t held = turn * positions_a_turn;
        Recipe recipe = recipe_for(at_start + held, held, &(Recipe){0});
        int span = int_min((int)(recipe.window / positions_a_turn), turn);

        draws[turn - 1] = 1;
        for (int played = turn - span; played < turn; played++)
            most = fmax(most, draws[played] += (recipe.reuse - 1) / span);
        reuse = recipe.reuse;
    }
    return most / reuse;
}

START_TEST(after_a_start_from_a_network_no_game_is_drawn_far_more_often_than_the_rest)
{
    ck_assert_double_lt(worst_overuse(90000000, 250000), 1.25);
    ck_assert_double_lt(worst_overuse(1000000000, 250000), 1.25);
    ck_assert_double_lt(worst_overuse(1000000000, 10000000), 1.5);
}
END_TEST

START_TEST(a_mature_network_replays_in_step_with_the_games_that_are_left)
{
    const int64_t learnt = 1000000000;

    ck_assert_double_eq(recipe_for(learnt, 0, &(Recipe){0}).reuse, 1);
    ck_assert_double_eq(recipe_for(learnt, learnt / 4, &(Recipe){.reuse = 9}).reuse, 5);
    ck_assert_double_eq(recipe_for(learnt, learnt, &(Recipe){.reuse = 9}).reuse, 9);
    ck_assert_double_gt(recipe_for(learnt, learnt, &(Recipe){0}).reuse, 10);
}
END_TEST

static void lose_the_window(void)
{
    ck_assert_int_eq(remove(folder_path(folder.text, shards.items[0].name).text), 0);
}

START_TEST(a_rebuilt_optimiser_and_an_empty_window_lose_nothing)
{
    SKIP_UNDER_TSAN();

    add_shard("first.samples", CASES(1500), 1, 0);

    Recipe recipe = small_recipe(totals.positions);
    Network *before = train(NULL, &recipe, 6.0 * (double)totals.positions);

    lose_the_window();
    add_shard("second.samples", int_max(CASES(400), 150), 1, 0); /* Fewer move no weight. */

    int64_t fresh = shards_positions(&shards);

    recipe = small_recipe(fresh);

    Network *after = train(before, &recipe, (double)fresh * recipe.reuse);

    add_shard("held-out.samples", CASES(300), 1, 0);
    draw(&recipe, shards.items[1].positions, 1);
    ck_assert_uint_ne(network_id(after), network_id(before));
    ck_assert_double_lt(loss_of(after), 1.02 * loss_of(before));
    network_destroy(before);
    network_destroy(after);
}
END_TEST

TEST_MAIN(a_file_that_grows_is_among_the_newest_again,
          the_first_pass_takes_each_game_once_though_files_grow_and_move,
          the_first_pass_resumes_at_the_newest_games_and_passes_over_a_lost_file,
          it_draws_from_the_newest_games_and_a_shuffle_parts_them, a_turn_shuffles_the_new_games,
          a_turn_shuffles_them_with_as_many_replayed_ones_as_the_reuse_asks_for,
          deeper_searches_and_newer_networks_weigh_more,
          after_a_start_from_a_network_no_game_is_drawn_far_more_often_than_the_rest,
          a_mature_network_replays_in_step_with_the_games_that_are_left,
          a_rebuilt_optimiser_and_an_empty_window_lose_nothing)
