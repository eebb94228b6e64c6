#include "engine/selfplay/selfplay.h"

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "engine/selfplay/training_player.h"
#include "search/syzygy/tablebase.h"

typedef struct SelfplayRun {
    const Selfplay *settings;
    SampleSource source;

    pthread_mutex_t lock; /* Over everything below. */
    SampleLog *log;
    uint64_t next_number;
    int64_t games_claimed;
    bool failed;
    Error error;
} SelfplayRun;

/* The game numbers that a thread has taken and not yet begun. */
typedef struct Claim {
    uint64_t next;
    int64_t count;
} Claim;

/* One thread takes all the games of a trunk, so that no other has to grow it too. */
static Claim claim_numbers(SelfplayRun *run)
{
    const Selfplay *settings = run->settings;
    int64_t together = settings->mix.branch_percent > 0
                           ? GAMES_PER_TRUNK - (int64_t)(run->next_number % GAMES_PER_TRUNK)
                           : 1;
    Claim claim = {run->next_number,
                   int64_min(together, int64_max(settings->games - run->games_claimed, 0))};

    run->next_number += (uint64_t)claim.count;
    run->games_claimed += claim.count;
    return claim;
}

static bool begin_game(SelfplayRun *run, Claim *claim, SampleGame *sample)
{
    const Selfplay *settings = run->settings;

    pthread_mutex_lock(&run->lock);
    if (claim->count == 0)
        *claim = claim_numbers(run);

    bool wanted = !run->failed && !interrupt_requested() && claim->count > 0 &&
                  run->log->plies < settings->plies && clock_now_ms() < settings->deadline_ms;

    pthread_mutex_unlock(&run->lock);
    if (wanted) {
        claim->count--;
        sample->seed = settings->seed;
        sample->number = claim->next++;
        sample->source = run->source;
    }
    return wanted;
}

static bool keep_game(SelfplayRun *run, const SampleGame *sample, Error *error)
{
    if (sample->plies == 0)
        return true;
    pthread_mutex_lock(&run->lock);

    bool kept = sample_log_append(run->log, sample, error);

    if (run->settings->on_game)
        run->settings->on_game(run->settings->context, run->log);
    pthread_mutex_unlock(&run->lock);
    return kept;
}

static void play_games(void *context, int thread)
{
    SelfplayRun *run = context;
    const Selfplay *settings = run->settings;
    Error error = {"out of memory"};
    Claim claim = {0};
    SampleGame sample;

    (void)thread;
    position_start(&sample.start);

    Game *game = game_create(&sample.start, VARIANT_CHESS);
    Player *player = training_player_create(settings->nodes, settings->network, &error);
    Trunk *trunk = NULL;
    bool sound = game && player;

    if (sound && settings->mix.branch_percent > 0) {
        trunk = trunk_create(settings->nodes, settings->network, settings->mix.chess960_percent,
                             &error);
        sound = trunk != NULL;
    }
    while (sound && begin_game(run, &claim, &sample))
        sound = training_game_play(&sample, player, game, settings->mix, trunk, &error) &&
                keep_game(run, &sample, &error);
    if (!sound) {
        pthread_mutex_lock(&run->lock);
        run->failed = true;
        run->error = error;
        pthread_mutex_unlock(&run->lock);
    }
    trunk_destroy(trunk);
    player_destroy(player);
    game_destroy(game);
}

bool selfplay_run(const Selfplay *selfplay, SampleLog *log, ThreadPool *pool, Error *error)
{
    const Network *network = selfplay->network;
    SelfplayRun run = {.settings = selfplay,
                       .source = {.network_id = network ? network_id(network) : 0,
                                  .network_positions = network ? network->totals.positions : 0,
                                  .nodes = selfplay->nodes},
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .log = log,
                       .next_number = log->next_number,
                       .games_claimed = log->games};

    thread_pool_run(pool, play_games, &run);
    return !run.failed || error_set(error, "%s", run.error.message);
}

bool selfplay_open_tablebases(const char *path, Error *error)
{
    TablebaseCount found;

    if (!path)
        return true;
    if (!tablebase_is_supported())
        return error_set(error, "this build has no Fathom, so it cannot read Syzygy tables");
    return tablebase_open(path, &found, error) &&
           (tablebase_largest() > 0 || error_set(error, "%s: there is no Syzygy table", path));
}
