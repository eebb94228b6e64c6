#include <inttypes.h>

#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "board/base/thread.h"
#include "engine/play/game_file.h"
#include "engine/play/human.h"
#include "engine/play/match_openings.h"
#include "engine/play/tally.h"

enum { DEFAULT_GAMES = 10, MAX_GAMES = 100000000, DEFAULT_RANDOM_PLIES = 4, NOT_GIVEN = -1 };

/* The games between A and B. A has White in those of even number, counted from 0. */
typedef struct Series {
    const char *specs[2];
    GameSetup setup;
    MatchOpenings openings;
    int games;
    bool has_human;
    SearchSignals signals; /* Set to call off every game. */

    pthread_mutex_t lock; /* Over everything below. */
    int games_begun;
    Tally tally; /* A's. */
    int endings[ENDING_ADJUDICATION + 1];
    NewFile pgn; /* Its stream is NULL if none is wanted. */
    Progress progress;
    bool failed;
    Error error;
} Series;

/* One thread's players and board. */
typedef struct Venue {
    Series *series;
    Player *players[2];
    Match match;
    Terminal terminal; /* Only if a person plays. */
} Venue;

static bool claim_game(Series *series, int *number)
{
    pthread_mutex_lock(&series->lock);

    bool wanted =
        !series->signals.stop && !interrupt_requested() && series->games_begun < series->games;

    if (wanted)
        *number = series->games_begun++;
    pthread_mutex_unlock(&series->lock);
    return wanted;
}

static bool record_game(Series *series, const Match *match, int number, Error *error)
{
    const Tally *tally = &series->tally;

    pthread_mutex_lock(&series->lock);
    tally_add(&series->tally, game_result(match->game), number % 2);
    series->endings[game_ending(match->game)]++;
    if (!series->has_human)
        progress_show(&series->progress, "%d of %d games: +%d =%d -%d", tally_games(*tally),
                      series->games, tally->wins, tally->draws, tally->losses);

    bool written =
        !series->pgn.stream || game_file_write(series->pgn.stream, match, number + 1, error);

    pthread_mutex_unlock(&series->lock);
    return written;
}

/* Each opening is played twice, once from each side. */
static bool play_game(Venue *venue, int number, Error *error)
{
    Series *series = venue->series;
    Match *match = &venue->match;

    match->players[WHITE] = venue->players[number % 2];
    match->players[BLACK] = venue->players[1 - number % 2];
    if (!match_openings_play(&series->openings, &series->setup, number / 2, match->game, error))
        return false;
    match_new_game(match, random_stream((uint64_t)series->setup.seed, (uint64_t)number).state);
    if (series->has_human)
        terminal_begin_game(&venue->terminal);

    bool sound = match_play(match, error) || error_prefix(error, "game %d", number + 1);

    if (series->has_human)
        terminal_end_game(&venue->terminal);
    if (game_result(match->game) != RESULT_NONE)
        return record_game(series, match, number, error) && sound;
    series->signals.stop = true;
    return sound;
}

static bool open_venue(Venue *venue, Error *error)
{
    Series *series = venue->series;
    PlayerSettings settings = series->setup.players;

    venue->match = (Match){.game = game_create(&series->setup.start, series->setup.variant),
                           .claims_draws = true,
                           .signals = &series->signals};
    if (!venue->match.game)
        return error_set(error, "out of memory");
    if (game_result(venue->match.game) != RESULT_NONE)
        return error_set(error, "--fen: the game is over in this position");
    if (series->has_human) {
        terminal_init(&venue->terminal, &venue->match, false);
        venue->terminal.is_contest = true;
    }
    settings.create_human = human_create;
    settings.context = &venue->terminal;
    for (int i = 0; i < LENGTH(venue->players); i++) {
        venue->players[i] = player_create(series->specs[i], settings, error);
        if (!venue->players[i])
            return false;
    }
    return true;
}

static void play_games(void *context, int thread)
{
    Series *series = context;
    Venue venue = {.series = series};
    Error error;
    bool sound = open_venue(&venue, &error);

    (void)thread;
    for (int number = 0; sound && claim_game(series, &number);)
        sound = play_game(&venue, number, &error);

    pthread_mutex_lock(&series->lock);
    if (!sound && !series->failed) {
        series->signals.stop = true;
        series->failed = true;
        series->error = error;
    }
    pthread_mutex_unlock(&series->lock);
    terminal_release(&venue.terminal);
    player_destroy(venue.players[0]);
    player_destroy(venue.players[1]);
    game_destroy(venue.match.game);
}

static void print_summary(const Series *series)
{
    const Tally *tally = &series->tally;
    const char *before = "Endings: ";

    printf("%s against %s: %d games, seed %" PRId64 "\n", series->specs[0], series->specs[1],
           tally_games(*tally), series->setup.seed);
    for (int ending = 0; ending < LENGTH(series->endings); ending++) {
        if (series->endings[ending] > 0) {
            printf("%s%s %d", before, ending_text((Ending)ending), series->endings[ending]);
            before = ", ";
        }
    }
    if (tally_games(*tally) > 0)
        printf("\n%s\n", tally_describe(*tally).text);
    printf("%s: %d wins, %d draws, %d losses\n", series->specs[0], tally->wins, tally->draws,
           tally->losses);
}

/* Whatever ends the series, the games that were finished are kept. */
static bool play_series(Series *series, int threads)
{
    interrupt_catch();
    thread_run_all(series->has_human ? 1 : int_min(threads, series->games), play_games, series);
    progress_clear(&series->progress);

    bool has_games = tally_games(series->tally) > 0;

    if (series->pgn.stream && !has_games)
        new_file_abandon(&series->pgn);
    if (series->pgn.stream && !new_file_commit(&series->pgn, &series->error))
        series->failed = true;
    if (has_games || !series->failed)
        print_summary(series);
    return !series->failed;
}

static int run_match(Call *call)
{
    Series series = {.setup.seed = random_fresh_seed(),
                     .openings.random_plies = NOT_GIVEN,
                     .games = DEFAULT_GAMES,
                     .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *pgn_path = NULL;
    const char *openings_path = NULL;
    int threads = 1;
    const Option options[] = {
        OPTION_INT("games", "N", &series.games, 1, MAX_GAMES, "(default 10)"),
        OPTION_TEXT("pgn", "FILE", &pgn_path, "write the games to this file"),
        GAME_SETUP_OPTIONS(series.setup),
        OPTION_TEXT("openings", "FILE", &openings_path,
                    "starting positions, one FEN or EPD a line"),
        OPTION_INT("random-plies", "N", &series.openings.random_plies, 0, 100,
                   "to begin each opening (default 4; 0 with a given start or a human)"),
        OPTION_INT("threads", "N", &threads, 1, MAX_THREADS, "games to play at once (default 1)"),
        OPTIONS_END};
    Error *error = &series.error;

    command_parse(call, options);
    if (series.setup.fen && openings_path)
        command_usage_error(call, "give --fen or --openings, not both");
    for (int i = 0; i < LENGTH(series.specs); i++) {
        series.specs[i] = call->arguments[i];
        series.has_human |= word_is_any_case(word_of(series.specs[i]), "human");
    }
    if (series.openings.random_plies == NOT_GIVEN)
        series.openings.random_plies =
            series.setup.fen || openings_path || series.has_human ? 0 : DEFAULT_RANDOM_PLIES;

    bool done = game_setup_finish(&series.setup, error) &&
                (!openings_path ||
                 match_openings_read(&series.openings, openings_path, &series.setup, error)) &&
                (!pgn_path || new_file_open(&series.pgn, pgn_path, error)) &&
                play_series(&series, threads);

    match_openings_release(&series.openings);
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
