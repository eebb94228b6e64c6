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
    int64_t games_begun;
    bool failed;
    Error error;
} SelfplayRun;

static bool claim_game(SelfplayRun *run, SampleGame *sample)
{
    const Selfplay *settings = run->settings;

    pthread_mutex_lock(&run->lock);

    bool wanted = !run->failed && !interrupt_requested() && run->games_begun < settings->games &&
                  run->log->plies < settings->plies && clock_now_ms() < settings->deadline_ms;

    if (wanted) {
        run->games_begun++;
        sample->seed = settings->seed;
        sample->number = run->next_number++;
        sample->source = run->source;
    }
    pthread_mutex_unlock(&run->lock);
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
    Error error = {"out of memory"};
    SampleGame sample;

    (void)thread;
    position_start(&sample.start);

    Game *game = game_create(&sample.start, VARIANT_CHESS);
    Player *player = training_player_create(run->settings->nodes, run->settings->network, &error);
    bool sound = game && player;

    while (sound && claim_game(run, &sample))
        sound = training_game_play(&sample, player, game, run->settings->mix, &error) &&
                keep_game(run, &sample, &error);
    if (!sound) {
        pthread_mutex_lock(&run->lock);
        run->failed = true;
        run->error = error;
        pthread_mutex_unlock(&run->lock);
    }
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
                       .games_begun = log->games};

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
