#include <inttypes.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "board/base/random.h"
#include "engine/selfplay/selfplay.h"
#include "eval/choice.h"

typedef struct SelfplayProgress {
    Progress progress;
    int64_t plies_at_start, started_at_ms;
} SelfplayProgress;

static void show_progress(void *context, const SampleLog *log)
{
    SelfplayProgress *display = context;
    int64_t elapsed_ms = int64_max(clock_now_ms() - display->started_at_ms, 1);

    progress_show(&display->progress,
                  "%" PRId64 " games, %" PRId64 " positions, %" PRId64 " a second", log->games,
                  log->plies, (log->plies - display->plies_at_start) * 1000 / elapsed_ms);
}

static bool generate(Selfplay selfplay, const char *path, int threads, Error *error)
{
    SampleLog log;

    if (!sample_log_open(&log, path, selfplay.seed, error))
        return false;

    SelfplayProgress display = {.plies_at_start = log.plies, .started_at_ms = clock_now_ms()};
    ThreadPool *pool = thread_pool_create(threads, error);

    selfplay.on_game = show_progress;
    selfplay.context = &display;
    interrupt_catch();

    bool played = pool && selfplay_run(&selfplay, &log, pool, error);

    progress_clear(&display.progress);
    printf("seed %" PRIu64 " games %" PRId64 " positions %" PRId64 "\n", selfplay.seed, log.games,
           log.plies);
    thread_pool_destroy(pool);
    sample_log_close(&log);
    return played;
}

static int run_selfplay(CommandCall *call)
{
    Selfplay selfplay = {.nodes = 1500,
                         .mix = DEFAULT_GAME_MIX,
                         .games = INT64_MAX,
                         .plies = INT64_MAX,
                         .deadline_ms = INT64_MAX};
    int64_t seed = random_fresh_seed();
    const char *syzygy = NULL;
    const char *output = NULL;
    const char *network = NULL;
    int threads = 1;
    const Option options[] = {
        OPTION_TEXT("output", "FILE", &output, "the sample file to create or add to"),
        OPTION_INT64("games", "N", &selfplay.games, 1, INT64_MAX,
                     "stop when the file has N games of this seed (default: at Ctrl-C)"),
        OPTION_INT64("nodes", "N", &selfplay.nodes, 1, 1000000000,
                     "begin no iteration after N nodes of a move (default 1500)"),
        OPTION_INT64("seed", "S", &seed, 0, INT64_MAX,
                     "fixes the games (default: a new one each run)"),
        OPTION_INT("threads", "N", &threads, 1, MAX_THREADS, "games to play at once (default 1)"),
        OPTION_INT("chess960", "PERCENT", &selfplay.mix.chess960_percent, 0, 100,
                   "games from a Chess960 start (default 10)"),
        OPTION_INT("endings", "PERCENT", &selfplay.mix.ending_percent, 0, 100,
                   "games from a random ending (default 15)"),
        OPTION_INT("branches", "PERCENT", &selfplay.mix.branch_percent, 0, 100,
                   "short games that branch off a slower one (default 0)"),
        OPTION_TEXT("syzygy", "FOLDERS", &syzygy,
                    "tablebases that label endings, separated by ':'"),
        OPTION_TEXT("network", "FILE", &network, CHOICE_HELP),
        OPTIONS_END};
    NetworkChoice choice = {0};
    Error error;

    command_parse(call, options);
    if (!output)
        command_usage_error(call, "missing --output FILE");

    bool ready =
        network_choose(&choice, network, &error) && selfplay_open_tablebases(syzygy, &error);

    selfplay.seed = (uint64_t)seed;
    selfplay.network = choice.network;

    bool done = ready && generate(selfplay, output, threads, &error);

    network_choice_release(&choice);
    return done ? STATUS_OK : command_fail(call, &error);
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
