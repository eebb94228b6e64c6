#include "engine/learn/learner.h"

#include <stdlib.h>
#include <string.h>

#include "engine/learn/generation_report.h"
#include "engine/learn/new_games.h"
#include "eval/choice.h"
#include "eval/classical.h"
#include "eval/network_file.h"

#define STATE_FILE "state"
#define CHECKPOINT_FILE "checkpoint"
#define TABLE_FILE "generations.tsv"
#define PLOT_FILE "elo.svg"

FilePath learner_path(const Learner *learner, const char *name)
{
    return folder_path(learner->options.folder, name);
}

static bool has_file(const Learner *learner, const char *name)
{
    return file_exists(learner_path(learner, name).text);
}

static bool load(const Learner *learner, Network **slot, const char *name, Error *error)
{
    network_destroy(*slot);
    *slot = network_load(learner_path(learner, name).text, error);
    return *slot;
}

bool learner_save_network(Learner *learner, Network **slot, const Network *network,
                          const char *name, Error *error)
{
    return network_save(network, learner_path(learner, name).text, error) &&
           load(learner, slot, name, error);
}

bool learner_save_state(const Learner *learner, Error *error)
{
    return learn_state_save(&learner->state, learner_path(learner, STATE_FILE).text, error);
}

bool learner_save_reports(const Learner *learner, Error *error)
{
    return generation_table_save(&learner->state, learner_path(learner, TABLE_FILE).text, error) &&
           generation_plot_save(&learner->state, learner_path(learner, PLOT_FILE).text, error);
}

bool learner_save_model(const Learner *learner, Error *error)
{
    return checkpoint_save(&learner->model, &learner->run,
                           learner_path(learner, CHECKPOINT_FILE).text, error) &&
           network_save(learner->latest, learner_path(learner, LATEST_FILE).text, error);
}

int64_t learner_fixed_bytes(const Learner *learner)
{
    enum { NETWORKS = 4, SMALL_FILES_BYTES = 64 << 10 };
    NetworkShape shape = learner->model.shape;

    return (int64_t)(2 * checkpoint_file_size(shape) + NETWORKS * network_file_size(shape) +
                     2 * learner->state.shards.count * sizeof(Shard) + SMALL_FILES_BYTES);
}

bool learner_refresh_latest(Learner *learner, Error *error)
{
    Network *network = model_quantise(learner->model.shape, learner->model.average, error);

    if (!network)
        return false;
    network->wdl = learner->best ? learner->best->wdl : classical_wdl_model;
    network->totals = learner->state.totals;
    network_destroy(learner->latest);
    learner->latest = network;
    return true;
}

static bool start_trainer(Learner *learner, Error *error)
{
    new_games_seek(&learner->state.shards,
                   learner->state.totals.positions - learner->run.positions_done);
    learner->trainer = trainer_create(&learner->model, learner->pool, 0, error);
    return learner->trainer && learner_refresh_latest(learner, error);
}

static NetworkShape at_least(NetworkShape shape, NetworkShape other)
{
    return (NetworkShape){int_max(shape.width, other.width),
                          int_max(shape.output_buckets, other.output_buckets),
                          int_max(shape.king_buckets, other.king_buckets),
                          int_max(shape.feature_units, other.feature_units)};
}

/* With a fresh optimiser, from a network or, for NULL, from nothing. */
static bool rebuild_model(Learner *learner, const Network *network, Error *error)
{
    NetworkShape shape = learner->recipe.shape;

    trainer_destroy(learner->trainer);
    learner->trainer = NULL;
    model_release(&learner->model);
    if (!model_init(&learner->model, network ? at_least(shape, network->shape) : shape, error))
        return false;
    model_randomize(&learner->model, &learner->random);
    if (network && !model_adopt(&learner->model, network, error))
        return false;

    /* New units have seen no game yet, so half of the window counts as untrained again. */
    if (learner->model.grown_tiles)
        learner->run.positions_done -=
            int64_min(int64_min(shards_positions(&learner->state.shards), learner->recipe.window),
                      learner->run.positions_done) /
            2;
    return start_trainer(learner, error);
}

static void follow_recipe(Learner *learner)
{
    learner->recipe =
        recipe_for(learner->state.totals.positions, shards_positions(&learner->state.shards),
                   &learner->options.recipe);
}

static bool scan_shards(Learner *learner, NetworkTotals *totals, Error *error)
{
    ShardScan scan = {learner->options.folder, totals, learner->recipe.nodes, learner->options.warn,
                      learner->options.context};

    return shards_scan(&learner->state.shards, &scan, error);
}

bool learner_scan_and_grow(Learner *learner, Error *error)
{
    NetworkShape shape = learner->model.shape;

    if (!scan_shards(learner, &learner->state.totals, error))
        return false;
    follow_recipe(learner);
    return shapes_equal(shape, at_least(shape, learner->recipe.shape)) ||
           (rebuild_model(learner, learner->latest, error) && learner_save_model(learner, error));
}

/* A kill may leave the half-written copy of a file behind. */
static bool remove_leftover(void *context, const char *name, int64_t size, Error *error)
{
    static const char *const ours[] = {BEST_FILE,  LATEST_FILE,     CANDIDATE_FILE, ANCHOR_FILE,
                                       STATE_FILE, CHECKPOINT_FILE, TABLE_FILE,     PLOT_FILE};

    (void)size, (void)error;
    for (int i = 0; i < LENGTH(ours); i++) {
        size_t length = strlen(ours[i]);

        if (strncmp(name, ours[i], length) == 0 &&
            strcmp(name + length + strspn(name + length, ".0123456789"), "tmp") == 0)
            remove(learner_path(context, name).text);
    }
    return true;
}

static bool claim_folder(Learner *learner, Error *error)
{
    const char *folder = learner->options.folder;
    FilePath lock = learner_path(learner, "lock");

    if (!folder_create(folder, error) ||
        !folder_create(learner_path(learner, OWN_SHARDS).text, error))
        return false;
    learner->lock = file_open_log(lock.text, error);
    if (!learner->lock && strstr(error->message, "another process"))
        return error_set(error, "%s: another process is learning in this folder", folder);
    return learner->lock && folder_visit(folder, remove_leftover, learner, error);
}

static bool resume_model(Learner *learner, Error *error)
{
    Error damage;

    follow_recipe(learner);
    if (has_file(learner, CHECKPOINT_FILE)) {
        if (checkpoint_load(&learner->model, &learner->run,
                            learner_path(learner, CHECKPOINT_FILE).text, &damage))
            return start_trainer(learner, error);
        learner->options.warn(learner->options.context, damage.message);
    }
    learner->run.positions_done = learner->state.totals.positions;
    load(learner, &learner->latest, LATEST_FILE, NULL);
    return rebuild_model(learner, learner->latest ? learner->latest : learner->best, error);
}

static bool resume_networks(Learner *learner, Error *error)
{
    LearnState *state = &learner->state;

    if (state->test_phase != TEST_NONE && !load(learner, &learner->candidate, CANDIDATE_FILE, NULL))
        state->test_phase = TEST_NONE;
    if (state->test_phase == TEST_RATING &&
        !learner_save_network(learner, &learner->best, learner->candidate, BEST_FILE, error))
        return false;
    if ((state->start_id || state->generation_count > 1) &&
        !load(learner, &learner->best, BEST_FILE, error))
        return false;
    if (!state->anchor_id || (load(learner, &learner->anchor, ANCHOR_FILE, NULL) &&
                              network_id(learner->anchor) == state->anchor_id))
        return true;
    state->anchor_generation = (int64_t)state->generation_count - 1;
    state->anchor_id = network_id(learner->best);
    return learner_save_network(learner, &learner->anchor, learner->best, ANCHOR_FILE, error);
}

static bool resume(Learner *learner, const Network *start, Error *error)
{
    if (!learn_state_load(&learner->state, learner_path(learner, STATE_FILE).text, error))
        return false;
    if (learner->options.start && learner->state.start_id != (start ? network_id(start) : 0))
        return error_set(error, "%s: this folder did not start from %s; name a new one for that",
                         learner->options.folder, learner->options.start);
    return resume_networks(learner, error) && resume_model(learner, error);
}

/* `start` is NULL for the classical evaluation. */
static bool begin(Learner *learner, const Network *start, Error *error)
{
    LearnState *state = &learner->state;
    Generation first = {0};

    if (start) {
        first =
            (Generation){start->totals, start->shape.width, start->shape.king_buckets, 0, {0, 0}};
        state->totals = start->totals;
        state->start_id = state->anchor_id = network_id(start);
        state->tested_at_positions = start->totals.positions;
        if (!learner_save_network(learner, &learner->best, start, BEST_FILE, error) ||
            !learner_save_network(learner, &learner->anchor, start, ANCHOR_FILE, error))
            return false;
    }
    return learn_state_add_generation(state, first, error) && resume_model(learner, error);
}

/* A folder that has lost its state goes on from its best network, which counts its games already.
 */
static bool begin_again(Learner *learner, const Network *start, Error *error)
{
    NetworkTotals counted = {0};
    Network *best = NULL;
    bool begun = load(learner, &best, BEST_FILE, error);

    if (begun && learner->options.start && (!start || network_id(start) != network_id(best)))
        begun =
            error_set(error, "%s: this folder has a %s already; leave out --start to go on from it",
                      learner->options.folder, BEST_FILE);
    begun = begun && begin(learner, best, error) && scan_shards(learner, &counted, error);
    network_destroy(best);
    new_games_seek(&learner->state.shards, 0);
    learner->run.positions_done = learner->state.totals.positions;
    return begun;
}

static bool open_from(Learner *learner, const Network *start, Error *error)
{
    if (!claim_folder(learner, error))
        return false;
    if (has_file(learner, STATE_FILE))
        return resume(learner, start, error);
    return (has_file(learner, BEST_FILE) ? begin_again(learner, start, error)
                                         : begin(learner, start, error)) &&
           learner_save_state(learner, error);
}

bool learner_open(Learner *learner, const LearnOptions *options, Error *error)
{
    NetworkChoice start = {0};

    *learner = (Learner){.options = *options, .random = random_stream((uint64_t)options->seed, 0)};

    bool opened = (learner->pool = thread_pool_create(options->threads, error)) &&
                  network_choose(&start, options->start, error) &&
                  open_from(learner, start.network, error);

    network_choice_release(&start);
    /* One seed must not give a resumed run the games that it has played already. */
    learner->random =
        random_stream((uint64_t)options->seed, (uint64_t)learner->state.next_shard + 1);
    return opened && learner_save_reports(learner, error) &&
           (learner->best ||
            network_save(learner->latest, learner_path(learner, BEST_FILE).text, error));
}

void learner_close(Learner *learner)
{
    trainer_destroy(learner->trainer);
    thread_pool_destroy(learner->pool);
    model_release(&learner->model);
    network_destroy(learner->latest);
    network_destroy(learner->best);
    network_destroy(learner->candidate);
    network_destroy(learner->anchor);
    free(learner->test_examples.items);
    learn_state_release(&learner->state);
    if (learner->lock)
        fclose(learner->lock);
}
