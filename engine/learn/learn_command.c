/* torres-train learn: the loop's options, and what it shows. */
#include <inttypes.h>

#include "board/base/clock.h"
#include "board/base/command.h"
#include "board/base/cpu.h"
#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "engine/learn/loop.h"
#include "engine/selfplay/selfplay.h"

enum { DEFAULT_DISK_GB = 20 };

typedef struct LearnProgress {
    const CommandCall *call;
    Progress progress;
    int64_t started_at_ms, positions_at_start;
} LearnProgress;

static void warn(void *context, const char *message)
{
    LearnProgress *display = context;

    progress_clear(&display->progress);
    command_warn(display->call, "%s", message);
}

static EloEstimate best_rating(const LearnState *state)
{
    return state->generations[state->generation_count - 1].rating;
}

static double positions_an_hour(const LearnProgress *display, int64_t positions)
{
    return (double)(positions - display->positions_at_start) * 3.6e6 /
           (double)int64_max(clock_now_ms() - display->started_at_ms, 1);
}

static void show_progress(void *context, const Learner *learner, Activity activity, int64_t unsaved)
{
    static const char *const names[ACTIVITIES] = {"play", "train", "test"};
    LearnProgress *display = context;
    const LearnState *state = &learner->state;
    int64_t positions = state->totals.positions + unsaved;

    progress_show(&display->progress,
                  "generation %zu, %.1fM positions, %.1fM an hour, loss %.5f, Elo %+.0f: %s",
                  state->generation_count - 1, (double)positions / 1e6,
                  positions_an_hour(display, positions) / 1e6, state->loss, best_rating(state).elo,
                  names[activity]);
}

static void print_standing(LearnProgress *display, const LearnState *state)
{
    progress_clear(&display->progress);
    printf("generation %zu positions %" PRId64 " positions/hour %.0f core-hours %.2f loss %.6f "
           "elo %+.0f +/- %.0f\n",
           state->generation_count - 1, state->totals.positions,
           positions_an_hour(display, state->totals.positions), totals_core_hours(state->totals),
           state->loss, best_rating(state).elo, best_rating(state).margin);
    fflush(stdout);
}

static void show_test_outcome(void *context, const Learner *learner, TestOutcome outcome)
{
    LearnProgress *display = context;
    const LearnState *state = &learner->state;

    if (outcome == TEST_RATED) {
        print_standing(display, state);
    } else if (outcome == TEST_REJECTED) {
        EloEstimate gain = pentanomial_elo(&state->results);

        progress_clear(&display->progress);
        printf("not promoted yet: positions %" PRId64 " games %" PRId64 " elo %+.0f +/- %.0f\n",
               state->tested_at_positions, 2 * pentanomial_pairs(&state->results), gain.elo,
               gain.margin);
        fflush(stdout);
    }
}

static void print_time_shares(const LearnState *state)
{
    const int64_t *cpu_ms = state->cpu_ms;
    double percent =
        (double)int64_max(cpu_ms[ACTIVITY_PLAY] + cpu_ms[ACTIVITY_TRAIN] + cpu_ms[ACTIVITY_TEST],
                          1) /
        100;

    printf("cpu playing %.1f%% training %.1f%% testing %.1f%%\n",
           (double)cpu_ms[ACTIVITY_PLAY] / percent, (double)cpu_ms[ACTIVITY_TRAIN] / percent,
           (double)cpu_ms[ACTIVITY_TEST] / percent);
}

static bool learn(const CommandCall *call, LearnOptions options, double minutes, Error *error)
{
    LearnProgress display = {.call = call, .started_at_ms = clock_now_ms()};
    LoopObserver observer = {show_progress, show_test_outcome, &display};
    int64_t deadline_ms =
        minutes < 0 ? INT64_MAX : display.started_at_ms + (int64_t)(minutes * 60000);
    Learner learner;

    options.warn = warn;
    options.context = &display;
    interrupt_catch();

    bool sound = learner_open(&learner, &options, error) && learner_scan_and_grow(&learner, error);

    if (sound) {
        display.positions_at_start = learner.state.totals.positions;
        print_standing(&display, &learner.state);
        sound = loop_run(&learner, deadline_ms, &observer, error);
        print_standing(&display, &learner.state);
        print_time_shares(&learner.state);
    }
    learner_close(&learner);
    return sound;
}

static int run_learn(CommandCall *call)
{
    LearnOptions learning = {.threads = int_min(cpu_count(), MAX_THREADS),
                             .test_percent = 6,
                             .seed = random_fresh_seed()};
    Recipe *recipe = &learning.recipe;
    const char *syzygy = NULL;
    double minutes = -1;
    double disk_gb = -1;
    const Option options[] = {
        OPTION_INT("threads", "N", &learning.threads, 1, MAX_THREADS, "(default: all processors)"),
        OPTION_REAL("minutes", "M", &minutes, 0, 100000000,
                    "stop after so long (default: at Ctrl-C)"),
        OPTION_TEXT("start", "FILE", &learning.start,
                    "a network, or 'classical' to learn from nothing (default: the embedded one)"),
        OPTION_TEXT("syzygy", "FOLDERS", &syzygy,
                    "tablebases that label endings, separated by ':'"),
        OPTION_REAL(
            "disk", "GB", &disk_gb, 0, 1000000,
            "delete the oldest shards to keep DIR within it (default 20, and only its own)"),
        OPTION_INT("width", "N", &recipe->shape.width, WIDTH_STEP, NETWORK_MAX_WIDTH,
                   "grow to so many hidden units, a multiple of 32"),
        OPTION_INT("king-buckets", "N", &recipe->shape.king_buckets, 1, NETWORK_MAX_KING_BUCKETS,
                   "grow to so many sets of input weights"),
        OPTION_INT("feature-units", "N", &recipe->shape.feature_units, WIDTH_STEP,
                   NETWORK_MAX_FEATURE_UNITS,
                   "grow to so many hidden units that also take positional features"),
        OPTION_INT64("nodes", "N", &recipe->nodes, 1, 1000000, "a self-play move's soft limit"),
        OPTION_INT64("window", "N", &recipe->window, 1000, 1000000000000,
                     "positions in the replay window"),
        OPTION_REAL("reuse", "X", &recipe->reuse, 1, 100,
                    "how often a position is learnt, on average, once the window is full"),
        OPTION_REAL("rate", "X", &recipe->step.rate, 0, 1, "the learning rate"),
        OPTION_REAL("hindsight", "X", &recipe->td_lambda, 0, 1,
                    "the later scores' share of a position's score"),
        OPTION_INT("test-percent", "N", &learning.test_percent, 0, 40,
                   "of the processor time, for promotion tests (default 6)"),
        OPTION_INT64("seed", "S", &learning.seed, 0, INT64_MAX, "(default: a new one each run)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    if (recipe->shape.width % WIDTH_STEP || recipe->shape.feature_units % WIDTH_STEP)
        command_usage_error(call, "--width and --feature-units are multiples of %d", WIDTH_STEP);
    learning.folder = call->arguments[0];
    learning.prunes_others_shards = disk_gb >= 0;
    learning.disk_bytes = (int64_t)((disk_gb >= 0 ? disk_gb : DEFAULT_DISK_GB) * 1e9);
    return selfplay_open_tablebases(syzygy, &error) && learn(call, learning, minutes, &error)
               ? STATUS_OK
               : command_fail(call, &error);
}

const Command learn_command = {
    .name = "learn",
    .summary = "Play, train and test in a loop that keeps making a network stronger",
    .operands = "DIR",
    .min_operands = 1,
    .max_operands = 1,
    .details =
        "DIR/best.net is always the strongest network so far. After any stop, the same command\n"
        "carries on. Files *.samples from 'torres selfplay' that are put in DIR are learnt too.\n"
        "The settings from --width to --hindsight follow the amount of data, unless they are "
        "given.",
    .example = "torres-train learn run --threads 2 --minutes 60",
    .run = run_learn,
};
