#include <inttypes.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/random.h"
#include "board/base/thread.h"
#include "engine/play/search_player.h"
#include "engine/selfplay/training_game.h"
#include "eval/choice.h"

enum { HASH_MB = 1, HARD_NODES_FACTOR = 20 };

typedef struct Run {
    int64_t seed, goal, nodes;
    int chess960_percent;
    NetworkChoice choice;

    pthread_mutex_t lock; /* Over everything below. */
    SampleLog log;
    uint64_t next_number;
    int64_t games_begun, plies_at_start, started_at_ms;
    Progress progress;
    bool failed;
    Error error;
} Run;

static bool claim_game(Run *run, SampleGame *sample)
{
    pthread_mutex_lock(&run->lock);

    bool wanted = !run->failed && !interrupt_requested() && run->games_begun < run->goal;

    if (wanted) {
        run->games_begun++;
        sample->seed = (uint64_t)run->seed;
        sample->number = run->next_number++;
    }
    pthread_mutex_unlock(&run->lock);
    return wanted;
}

static bool keep_game(Run *run, const SampleGame *sample, Error *error)
{
    pthread_mutex_lock(&run->lock);

    bool kept = sample_log_append(&run->log, sample, error);
    int64_t elapsed_ms = int64_max(clock_now_ms() - run->started_at_ms, 1);

    progress_show(&run->progress, "%" PRId64 " games, %" PRId64 " positions, %" PRId64 " a second",
                  run->log.games, run->log.plies,
                  (run->log.plies - run->plies_at_start) * 1000 / elapsed_ms);
    pthread_mutex_unlock(&run->lock);
    return kept;
}

static void play_games(void *context, int thread)
{
    Run *run = context;
    Limits limits = {.soft_nodes = run->nodes, .nodes = run->nodes * HARD_NODES_FACTOR};
    Error error = {"out of memory"};
    SampleGame sample;

    (void)thread;
    position_start(&sample.start);

    Game *game = game_create(&sample.start, VARIANT_CHESS);
    Player *player = search_player_create(limits, HASH_MB, run->choice.network, &error);
    bool sound = game && player;

    while (sound && claim_game(run, &sample))
        sound = training_game_play(&sample, player, game, run->chess960_percent, &error) &&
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

static bool generate(Run *run, const char *path, int threads)
{
    if (!sample_log_open(&run->log, path, (uint64_t)run->seed, &run->error))
        return false;

    run->next_number = run->log.next_number;
    run->games_begun = run->log.games;
    run->plies_at_start = run->log.plies;
    run->started_at_ms = clock_now_ms();
    interrupt_catch();
    thread_run_all(threads, play_games, run);
    progress_clear(&run->progress);
    printf("seed %" PRId64 " games %" PRId64 " positions %" PRId64 "\n", run->seed, run->log.games,
           run->log.plies);
    sample_log_close(&run->log);
    return !run->failed;
}

static int run_selfplay(Call *call)
{
    Run run = {.seed = random_fresh_seed(),
               .goal = INT64_MAX,
               .nodes = 1500,
               .chess960_percent = 10,
               .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *output = NULL;
    const char *network = NULL;
    int threads = 1;
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &output, "the sample file to create or add to"),
        OPTION_INT64("games", "N", &run.goal, 1, INT64_MAX,
                     "stop when the file has N games of this seed (default: at Ctrl-C)"),
        OPTION_INT64("nodes", "N", &run.nodes, 1, 1000000000,
                     "begin no iteration after N nodes of a move (default 1500)"),
        OPTION_INT64("seed", "S", &run.seed, 0, INT64_MAX,
                     "fixes the games (default: a new one each run)"),
        OPTION_INT("threads", "N", &threads, 1, MAX_THREADS, "games to play at once (default 1)"),
        OPTION_INT("chess960", "PERCENT", &run.chess960_percent, 0, 100,
                   "games from a Chess960 start (default 10)"),
        OPTION_TEXT("network", "FILE", &network, CHOICE_HELP),
        OPTIONS_END};

    command_parse(call, options);
    if (!output)
        command_usage_error(call, "missing --output FILE");

    bool done = network_choose(&run.choice, network, &run.error) && generate(&run, output, threads);

    network_choice_release(&run.choice);
    return done ? STATUS_OK : command_fail(call, &run.error);
}

const Command selfplay_command = {
    .name = "selfplay",
    .summary = "Play training games for torres-train",
    .operands = "",
    .details =
        "Each game is added to the file as it ends. After a kill, the same command carries on.",
    .example = "torres selfplay --output games.samples --games 10000 --seed 1 --threads 2",
    .run = run_selfplay,
};
