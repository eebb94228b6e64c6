#include "engine/learn/paired_match.h"

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "engine/selfplay/training_game.h"
#include "engine/selfplay/training_player.h"

enum { TEST_NODES = 1000 };

typedef struct PairedMatchRun {
    const PairedMatch *match;

    pthread_mutex_t lock; /* Over everything below. */
    Pentanomial *results;
    Examples *examples;
    uint64_t next_pair;
    bool failed;
    Error error;
} PairedMatchRun;

static bool claim_pair(PairedMatchRun *run, Random *random)
{
    pthread_mutex_lock(&run->lock);

    bool wanted = !run->failed && !interrupt_requested() && !run->match->is_over(run->results) &&
                  clock_now_ms() < run->match->deadline_ms;

    *random = random_stream(run->match->seed, run->next_pair++);
    pthread_mutex_unlock(&run->lock);
    return wanted;
}

/* The candidate has White in the first game. */
static bool keep_pair(PairedMatchRun *run, const SampleGame games[COLORS], Error *error)
{
    int half_points = 0;
    bool kept = true;

    for (Color color = WHITE; color < COLORS; color++) {
        if (games[color].result == RESULT_NONE)
            return true;
        half_points += example_half_points(games[color].result, color);
    }
    pthread_mutex_lock(&run->lock);
    if (!run->match->is_over(run->results))
        run->results->pairs[half_points]++;
    for (Color color = WHITE; run->examples && kept && color < COLORS; color++)
        kept = examples_add_game(run->examples, &games[color], 0);
    pthread_mutex_unlock(&run->lock);
    return kept || error_set(error, "out of memory");
}

static bool play_pair(PairedMatchRun *run, Game *game, Player *const players[2], Random *random,
                      Error *error)
{
    SampleGame games[COLORS];

    if (!training_game_open(game, players[1], 0, random, error))
        return false;

    Position start = *game_position(game);

    for (Color color = WHITE; color < COLORS; color++) {
        game_restart(game, &start, VARIANT_CHESS);
        player_new_game(players[0], 0);
        player_new_game(players[1], 0);
        if (!training_game_finish(&games[color], game,
                                  (Player *[]){players[color], players[1 - color]}, END_BY_SCORES,
                                  error))
            return false;
    }
    return keep_pair(run, games, error);
}

static void play_pairs(void *context, int thread)
{
    PairedMatchRun *run = context;
    Error error = {"out of memory"};
    Position start;
    Random random;

    (void)thread;
    position_start(&start);

    Game *game = game_create(&start, VARIANT_CHESS);
    Player *players[] = {testing_player_create(TEST_NODES, run->match->candidate, &error),
                         testing_player_create(TEST_NODES, run->match->opponent, &error)};
    bool sound = game && players[0] && players[1];

    while (sound && claim_pair(run, &random))
        sound = play_pair(run, game, players, &random, &error);
    if (!sound) {
        pthread_mutex_lock(&run->lock);
        run->failed = true;
        run->error = error;
        pthread_mutex_unlock(&run->lock);
    }
    player_destroy(players[0]);
    player_destroy(players[1]);
    game_destroy(game);
}

bool paired_match_play(const PairedMatch *match, ThreadPool *pool, Pentanomial *results,
                       Examples *examples, Error *error)
{
    PairedMatchRun run = {.match = match,
                          .lock = PTHREAD_MUTEX_INITIALIZER,
                          .results = results,
                          .examples = examples};

    thread_pool_run(pool, play_pairs, &run);
    return !run.failed || error_set(error, "%s", run.error.message);
}
