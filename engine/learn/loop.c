#include "engine/learn/loop.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "engine/learn/new_games.h"
#include "engine/learn/turn_examples.h"
#include "engine/selfplay/selfplay.h"

enum {
    FIRST_TURN_MS = 500,
    LONGEST_TURN_MS = 20000,
    UNSAVED_TRAINING_MS = 20000,
    SAVE_AT_LEAST_EVERY_MS = 120000,
    TURN_EXAMPLES = 4 << 20,
    LARGEST_SHARD_BYTES = 16 << 20,
    LEAST_SHARD_BYTES = 64 << 10,
    SHARDS_IN_LEAST_ROOM = 8,
    BYTES_PER_POSITION = 8 /* Generous, with the game's own share. */
};

typedef struct Loop {
    Learner *learner;
    const LoopObserver *observer;
    int64_t deadline_ms, cpu_ms, turn_ms, unsaved_training_ms, saved_at_ms;
    Example *examples;

    FilePath log_path;
    SampleLog log;
    uint64_t log_seed;
    int64_t plies_counted;
} Loop;

static bool must_stop(const Loop *loop)
{
    return interrupt_requested() || clock_now_ms() >= loop->deadline_ms;
}

static void show(const Loop *loop, Activity activity, int64_t unsaved)
{
    loop->observer->on_progress(loop->observer->context, loop->learner, activity, unsaved);
}

static void charge(Loop *loop, Activity activity)
{
    int64_t used_ms = clock_cpu_ms() - loop->cpu_ms;

    loop->cpu_ms += used_ms;
    loop->learner->state.cpu_ms[activity] += used_ms;
    loop->learner->state.totals.core_ms += used_ms;
}

/* ---- Playing */

/* Gives the plies that a shard may have, and keeps room for a whole one within the bound. */
static bool make_room(Loop *loop, int64_t *shard_plies, Error *error)
{
    Learner *learner = loop->learner;
    const LearnOptions *options = &learner->options;
    int64_t fixed = learner_fixed_bytes(learner);
    int64_t room = options->disk_bytes - fixed;
    int64_t shard_bytes = int64_min(room / SHARDS_IN_LEAST_ROOM, LARGEST_SHARD_BYTES);

    *shard_plies = shard_bytes / BYTES_PER_POSITION;
    if (shard_bytes < LEAST_SHARD_BYTES)
        return error_set(error, "a network of this size needs --disk %.3f or more",
                         (double)(fixed + SHARDS_IN_LEAST_ROOM * LEAST_SHARD_BYTES) / 1e9 + 0.001);
    return shards_prune(&learner->state.shards, options->folder, room - shard_bytes,
                        options->prunes_others_shards) ||
           error_set(error,
                     "%s: the sample files that others put here fill it; remove some, or "
                     "give a larger --disk",
                     options->folder);
}

static bool open_shard(Loop *loop, Error *error)
{
    Learner *learner = loop->learner;
    char name[64];

    if (loop->log.file)
        sample_log_close(&loop->log);
    do {
        snprintf(name, sizeof name, OWN_SHARDS "/%06" PRId64 ".samples",
                 learner->state.next_shard++);
        loop->log_path = learner_path(learner, name);
    } while (file_exists(loop->log_path.text));
    loop->log_seed =
        random_stream(random_next(&learner->random), (uint64_t)learner->state.next_shard).state;
    return sample_log_open(&loop->log, loop->log_path.text, loop->log_seed, error);
}

static void on_game(void *context, const SampleLog *log)
{
    const Loop *loop = context;

    show(loop, ACTIVITY_PLAY, log->plies - loop->plies_counted);
}

/* The newest weights play, so that what they learn reaches the labels at once. */
static const Network *playing_network(const Learner *learner)
{
    return !learner->best || learner->state.latest_is_worse ? learner->best : learner->latest;
}

static bool play(Loop *loop, Error *error)
{
    Learner *learner = loop->learner;
    Selfplay selfplay = {.network = playing_network(learner),
                         .nodes = learner->recipe.nodes,
                         .mix = DEFAULT_GAME_MIX,
                         .games = INT64_MAX,
                         .deadline_ms =
                             int64_min(clock_now_ms() + loop->turn_ms, loop->deadline_ms),
                         .on_game = on_game,
                         .context = loop};

    selfplay.mix.branch_percent = learner->recipe.branch_percent;
    if (!make_room(loop, &selfplay.plies, error) ||
        ((!loop->log.file || loop->log.plies >= selfplay.plies) && !open_shard(loop, error)))
        return false;
    selfplay.seed = loop->log_seed;
    loop->plies_counted = loop->log.plies;
    loop->turn_ms = int64_min(loop->turn_ms * 3 / 2, LONGEST_TURN_MS);
    return selfplay_run(&selfplay, &loop->log, learner->pool, error) &&
           learner_scan_and_grow(learner, error);
}

/* ---- Training */

static bool training_is_due(const Learner *learner)
{
    return (double)new_games_positions(&learner->state.shards) * learner->recipe.reuse >=
           learner->recipe.batch;
}

/* In batches of even size, until the turn ends. Returns the share of the examples that it took. */
static double train_on_examples(const Loop *loop, size_t count, int64_t turn_end_ms)
{
    Learner *learner = loop->learner;
    size_t batches = (size_t)fmax(round((double)count / learner->recipe.batch), 1);
    size_t done = 0;
    double loss = 0;

    for (size_t batch = 1;
         done < count && !must_stop(loop) && (done == 0 || clock_now_ms() < turn_end_ms); batch++) {
        size_t end = (size_t)((uint64_t)count * batch / batches);

        loss += trainer_backpropagate(learner->trainer, loop->examples + done, end - done);
        trainer_step(learner->trainer, learner->recipe.step);
        show(loop, ACTIVITY_TRAIN, 0);
        done = end;
    }
    if (done > 0)
        learner->state.loss = loss / (double)done;
    return done < count ? (double)done / (double)count : 1;
}

static bool train(Loop *loop, Error *error)
{
    Learner *learner = loop->learner;
    Shards *shards = &learner->state.shards;
    int64_t started_at_ms = clock_now_ms();
    int64_t were_new = new_games_positions(shards);
    size_t count = turn_examples_gather(learner, loop->examples, TURN_EXAMPLES);
    double share = train_on_examples(loop, count, started_at_ms + LONGEST_TURN_MS);

    if (share < 1)
        new_games_seek(
            shards, were_new - llround(share * (double)(were_new - new_games_positions(shards))));
    learner->run.positions_done = learner->state.totals.positions - new_games_positions(shards);
    loop->unsaved_training_ms += clock_now_ms() - started_at_ms;
    if (!learner_refresh_latest(learner, error))
        return false;
    if (loop->unsaved_training_ms < UNSAVED_TRAINING_MS &&
        clock_now_ms() < loop->saved_at_ms + SAVE_AT_LEAST_EVERY_MS)
        return true;
    loop->saved_at_ms = clock_now_ms();
    loop->unsaved_training_ms = 0;
    return learner_save_model(learner, error);
}

/* ---- Testing */

static bool test(Loop *loop, Error *error)
{
    TestOutcome outcome = TEST_UNDECIDED;

    show(loop, ACTIVITY_TEST, 0);
    if (!promotion_test(loop->learner,
                        int64_min(clock_now_ms() + loop->turn_ms / 4, loop->deadline_ms), &outcome,
                        error))
        return false;
    if (outcome != TEST_UNDECIDED)
        loop->observer->on_test_outcome(loop->observer->context, loop->learner, outcome);
    return true;
}

static bool take_turn(Loop *loop, Error *error)
{
    static bool (*const turns[ACTIVITIES])(Loop *, Error *) = {play, train, test};
    Learner *learner = loop->learner;
    Activity activity = training_is_due(learner)    ? ACTIVITY_TRAIN
                        : promotion_is_due(learner) ? ACTIVITY_TEST
                                                    : ACTIVITY_PLAY;

    if (!turns[activity](loop, error))
        return false;
    charge(loop, activity);
    return learner_save_state(learner, error);
}

bool loop_run(Learner *learner, int64_t deadline_ms, const LoopObserver *observer, Error *error)
{
    Loop loop = {.learner = learner,
                 .observer = observer,
                 .deadline_ms = deadline_ms,
                 .turn_ms = FIRST_TURN_MS,
                 .saved_at_ms = clock_now_ms(),
                 .examples = malloc(TURN_EXAMPLES * sizeof(Example))};
    bool sound =
        loop.examples ? learner_scan_and_grow(learner, error) : error_set(error, "out of memory");

    while (sound && !must_stop(&loop))
        sound = take_turn(&loop, error);
    if (loop.log.file)
        sample_log_close(&loop.log);
    free(loop.examples);
    return sound && learner_refresh_latest(learner, error) && learner_save_model(learner, error) &&
           learner_save_state(learner, error);
}
