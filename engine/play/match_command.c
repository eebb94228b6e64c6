#include <inttypes.h>

#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "board/base/thread_pool.h"
#include "board/key_map.h"
#include "board/pgn/pgn_file.h"
#include "engine/play/game_file.h"
#include "engine/play/human.h"
#include "engine/play/match_openings.h"
#include "engine/play/match_score.h"

enum { DEFAULT_GAMES = 10, MAX_GAMES = 100000000, DEFAULT_RANDOM_PLIES = 4, NOT_GIVEN = -1 };

/* The games between A and B. A has White in those of even number, counted from 0. */
typedef struct MatchRun {
    const char *specs[2];
    GameSetup setup;
    MatchOpenings openings;
    int games;
    const char *pgn_path; /* May be NULL. */
    bool has_human;
    SearchSignals signals; /* Set to call off every game. */

    pthread_mutex_t lock; /* Over everything below. */
    int games_begun;
    MatchScore results; /* A's. */
    int endings[ENDING_ADJUDICATION + 1];
    MatchScore distinct; /* The same, without repeats of a game, which are no new evidence. */
    KeyMap games_seen;
    Progress progress;
    bool failed;
    Error error;
} MatchRun;

/* One thread's players and board. */
typedef struct MatchWorker {
    MatchRun *run;
    Player *players[2];
    Match match;
    Terminal terminal; /* Only if a person plays. */
} MatchWorker;

static bool claim_game(MatchRun *run, int *number)
{
    pthread_mutex_lock(&run->lock);

    bool wanted = !run->signals.stop && !interrupt_requested() && run->games_begun < run->games;

    if (wanted)
        *number = run->games_begun++;
    pthread_mutex_unlock(&run->lock);
    return wanted;
}

/* Stands for the start, the moves, the result and who had White. */
static Key key_of_game(const Game *game, int number)
{
    Key key = (Key)game_result(game) * COLORS + (Key)(number % 2);

    for (int ply = 0; ply <= game_plies(game); ply++)
        key = random_stream(key, game_position_at(game, ply)->key).state;
    return key;
}

static bool count_if_distinct(MatchRun *run, const Game *game, int number, Error *error)
{
    Key key = key_of_game(game, number);

    if (key_map_get(&run->games_seen, key) != NO_INDEX)
        return true;
    match_score_add(&run->distinct, game_result(game), number % 2);
    return key_map_put(&run->games_seen, key, number) || error_set(error, "out of memory");
}

static bool save_game(const char *path, const Match *match, int number, Error *error)
{
    PgnGame pgn = {0};

    game_file_fill(&pgn, match, number + 1, NULL);

    bool saved = pgn_file_append(path, &pgn, NULL, error);

    pgn_release(&pgn);
    return saved;
}

static bool record_game(MatchRun *run, const Match *match, int number, Error *error)
{
    const MatchScore *results = &run->results;

    pthread_mutex_lock(&run->lock);
    match_score_add(&run->results, game_result(match->game), number % 2);
    run->endings[game_ending(match->game)]++;
    if (!run->has_human)
        progress_show(&run->progress, "%d of %d games: +%d =%d -%d", match_score_games(*results),
                      run->games, results->wins, results->draws, results->losses);

    bool written = count_if_distinct(run, match->game, number, error) &&
                   (!run->pgn_path || save_game(run->pgn_path, match, number, error));

    pthread_mutex_unlock(&run->lock);
    return written;
}

/* Each opening is played twice, once from each side. */
static bool play_game(MatchWorker *worker, int number, Error *error)
{
    MatchRun *run = worker->run;
    Match *match = &worker->match;

    match->players[WHITE] = worker->players[number % 2];
    match->players[BLACK] = worker->players[1 - number % 2];
    if (!match_openings_play(&run->openings, &run->setup, number / 2, match->game, error))
        return false;
    match_new_game(match, random_stream((uint64_t)run->setup.seed, (uint64_t)number).state);
    if (run->has_human) {
        terminal_forget_files(&worker->terminal);
        terminal_begin_game(&worker->terminal);
    }

    bool sound = match_play(match, error) || error_prefix(error, "game %d", number + 1);

    if (run->has_human)
        terminal_end_game(&worker->terminal);
    if (game_result(match->game) != RESULT_NONE)
        return record_game(run, match, number, error) && sound;
    run->signals.stop = true;
    return sound;
}

static bool start_worker(MatchWorker *worker, Error *error)
{
    MatchRun *run = worker->run;
    PlayerSettings settings = run->setup.players;

    worker->match = (Match){.game = game_create(&run->setup.start, run->setup.variant),
                            .claims_draws = true,
                            .signals = &run->signals};
    if (!worker->match.game)
        return error_set(error, "out of memory");
    if (game_result(worker->match.game) != RESULT_NONE)
        return error_set(error, "--fen: the game is over in this position");
    if (run->has_human) {
        terminal_init(&worker->terminal, &worker->match, false);
        worker->terminal.is_match = true;
    }
    settings.create_human = human_create;
    settings.context = &worker->terminal;
    for (int i = 0; i < LENGTH(worker->players); i++) {
        worker->players[i] = player_create(run->specs[i], settings, error);
        if (!worker->players[i])
            return false;
    }
    return true;
}

static void play_games(void *context, int thread)
{
    MatchRun *run = context;
    MatchWorker worker = {.run = run};
    Error error;
    bool sound = start_worker(&worker, &error);

    (void)thread;
    for (int number = 0; sound && claim_game(run, &number);)
        sound = play_game(&worker, number, &error);

    pthread_mutex_lock(&run->lock);
    if (!sound && !run->failed) {
        run->signals.stop = true;
        run->failed = true;
        run->error = error;
    }
    pthread_mutex_unlock(&run->lock);
    terminal_release(&worker.terminal);
    player_destroy(worker.players[0]);
    player_destroy(worker.players[1]);
    game_destroy(worker.match.game);
}

static void print_summary(const MatchRun *run)
{
    const MatchScore *results = &run->results;
    const char *before = "Endings: ";

    printf("%s against %s: %d games, seed %" PRId64 "\n", run->specs[0], run->specs[1],
           match_score_games(*results), run->setup.seed);
    for (int ending = 0; ending < LENGTH(run->endings); ending++) {
        if (run->endings[ending] > 0) {
            printf("%s%s %d", before, ending_text((Ending)ending), run->endings[ending]);
            before = ", ";
        }
    }
    if (match_score_games(run->distinct) < match_score_games(*results))
        printf("\nOnly %d of the games differ, and the score and Elo count those; vary them with "
               "--openings or --random-plies",
               match_score_games(run->distinct));
    if (match_score_games(*results) > 0)
        printf("\n%s\n", match_score_describe(run->distinct).text);
    printf("%s: %d wins, %d draws, %d losses\n", run->specs[0], results->wins, results->draws,
           results->losses);
}

/* Whatever ends the run, the games that were finished are kept. */
static bool play_match(MatchRun *run, int threads)
{
    interrupt_catch();
    thread_run_all(run->has_human ? 1 : int_min(threads, run->games), play_games, run);
    progress_clear(&run->progress);

    if (match_score_games(run->results) > 0 || !run->failed)
        print_summary(run);
    return !run->failed;
}

static int run_match(CommandCall *call)
{
    MatchRun run = {.setup.seed = random_fresh_seed(),
                    .openings.random_plies = NOT_GIVEN,
                    .games = DEFAULT_GAMES,
                    .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *openings_path = NULL;
    int threads = 1;
    const Option options[] = {
        OPTION_INT("games", "N", &run.games, 1, MAX_GAMES, "(default 10)"),
        OPTION_TEXT("pgn", "FILE", &run.pgn_path, "add each game to this file as it ends"),
        GAME_SETUP_OPTIONS(run.setup),
        OPTION_TEXT("openings", "FILE", &openings_path,
                    "starting positions, one FEN or EPD a line"),
        OPTION_INT("random-plies", "N", &run.openings.random_plies, 0, 100,
                   "to begin each opening (default 4; 0 with a given start or a human)"),
        OPTION_INT("threads", "N", &threads, 1, MAX_THREADS, "games to play at once (default 1)"),
        OPTIONS_END};
    Error *error = &run.error;

    command_parse(call, options);
    if (run.setup.fen && openings_path)
        command_usage_error(call, "give --fen or --openings, not both");
    for (int i = 0; i < LENGTH(run.specs); i++) {
        run.specs[i] = call->arguments[i];
        run.has_human |= word_is_any_case(word_of(run.specs[i]), "human");
    }
    if (run.openings.random_plies == NOT_GIVEN)
        run.openings.random_plies =
            run.setup.fen || openings_path || run.has_human ? 0 : DEFAULT_RANDOM_PLIES;

    bool done =
        game_setup_finish(&run.setup, error) &&
        (!openings_path || match_openings_read(&run.openings, openings_path, &run.setup, error)) &&
        (!run.pgn_path || pgn_file_check(run.pgn_path, error)) && play_match(&run, threads);

    key_map_release(&run.games_seen);
    match_openings_release(&run.openings);
    return done ? STATUS_OK : command_fail(call, error);
}

const Command match_command = {
    .name = "match",
    .summary = "Play two players against each other, and rate the first",
    .operands = "A B",
    .min_operands = 2,
    .max_operands = 2,
    .details = PLAYER_KINDS_HELP ", human\n"
                                 "Colours alternate, and each opening is played from both sides.",
    .example = "torres match level:4 level:3 --games 100 --seed 1 --pgn games.pgn",
    .run = run_match,
};
