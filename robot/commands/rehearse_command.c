#include <inttypes.h>

#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "robot/commands/hand_trial.h"
#include "robot/commands/random_game.h"
#include "robot/commands/rig.h"
#include "robot/motion/trajectory.h"

typedef struct RehearseOptions {
    RigOptions robot;
    int games, plies;
    double noise;
    bool hands;
} RehearseOptions;

static void report(const GameStats *stats, const Simulator *simulator)
{
    const SimTable *table = &simulator->table;

    printf("games %d plies %d\n", stats->games, stats->plies);
    printf("captures %d castlings %d swaps %d en-passant %d promotions %d underpromotions %d\n",
           stats->captures, stats->castlings, stats->swaps, stats->en_passants, stats->promotions,
           stats->underpromotions);
    printf("missed %d dropped %d knocked %d\n", table->missed, table->dropped, table->knocked);
    printf("spoiled-frames %" PRId64 " holds %d\n", simulator->corrupted_frames, stats->holds);
    printf("planning-ms median %.3f worst %.3f\n", histogram_median(&stats->planning_us) / 1000.0,
           stats->planning_us.largest / 1000.0);
    printf("quiet-move-s median %.2f worst %.2f\n",
           (double)histogram_median(&stats->quiet_ticks) / TICKS_PER_SECOND,
           (double)stats->quiet_ticks.largest / TICKS_PER_SECOND);
    printf("placement-mm mean %.2f worst %.2f\n", table->error_sum_mm / int_max(table->placed, 1),
           table->worst_error_mm);
}

static void report_hands(const HandTrialStats *stats)
{
    printf("games %d moves %d frames %" PRId64 " false-stops %d\n", stats->games, stats->moves,
           stats->frames, stats->false_stops);
    printf("hands %d missed %d\n", stats->hands, stats->missed);
    for (int frames = 0; frames <= LONGEST_REACTION_FRAMES; frames++) {
        if (stats->reactions[frames])
            printf("reaction-frames %d hands %d\n", frames, stats->reactions[frames]);
    }
}

static bool rehearse(Rig *rig, const RehearseOptions *options, Error *error)
{
    uint64_t seed = (uint64_t)options->robot.seed;
    GameStats stats = {0};
    HandTrialStats hand_stats = {0};
    Progress progress = {0};
    bool sound = true;

    rig->simulator->noise = options->noise;
    for (int game = 1; sound && game <= options->games; game++) {
        progress_show(&progress, "game %d of %d", game, options->games);
        sound = options->hands ? hand_trial_play(&hand_stats, rig, seed, options->plies, error)
                               : random_game_play(&stats, rig, seed, options->plies, error);
    }
    progress_clear(&progress);
    if (options->hands)
        report_hands(&hand_stats);
    else
        report(&stats, rig->simulator);
    return sound;
}

static int run_rehearse(CommandCall *call)
{
    RehearseOptions options = {.robot.sim = true, .games = 10, .plies = INT32_MAX};
    const Option table[] = {
        PROFILE_OPTION(&options.robot.profile),
        OPTION_INT("games", "N", &options.games, 1, 100000, "(default 10)"),
        OPTION_INT("plies", "N", &options.plies, 2, INT32_MAX, "end each game after so many"),
        OPTION_REAL("noise", "SHARE", &options.noise, 0, 1,
                    "of frames to lose, repeat or corrupt (default 0)"),
        OPTION_FLAG("pty", &options.robot.uses_terminal,
                    "pass every byte through a pseudo-terminal"),
        OPTION_FLAG("hands", &options.hands,
                    "measure the camera's watch for hands: false stops, and its reaction"),
        OPTION_INT64("seed", "N", &options.robot.seed, 0, INT64_MAX, "(default 0)"),
        OPTIONS_END};
    Rig rig = {0};
    Error error;

    command_parse(call, table);
    rig_check_options(call, &options.robot);
    interrupt_catch();

    bool sound = rig_open_robot(&rig, &options.robot, &error) && rehearse(&rig, &options, &error);

    rig_close(&rig);
    return sound ? STATUS_OK : command_fail(call, &error);
}

const Command rehearse_command = {
    .name = "rehearse",
    .summary = "Try a profile on whole simulated games, and report times and errors",
    .operands = "",
    .details = "The arm plays both sides and sets up between games. The first ply after which the\n"
               "simulated table differs from the position ends the run, with exit status 1.",
    .example = "torres-robot rehearse --profile robot/profiles/so101.ini --games 100 --noise 0.01",
    .run = run_rehearse,
};
