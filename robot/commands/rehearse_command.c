#include <inttypes.h>

#include "board/base/interrupt.h"
#include "board/base/progress.h"
#include "robot/commands/rehearsal.h"
#include "robot/commands/rig.h"
#include "robot/motion/trajectory.h"

static void report(const Rehearsal *rehearsal, const Simulator *simulator)
{
    const SimTable *table = &simulator->table;

    printf("games %d plies %d\n", rehearsal->games, rehearsal->plies);
    printf("captures %d castlings %d swaps %d en-passant %d promotions %d underpromotions %d\n",
           rehearsal->captures, rehearsal->castlings, rehearsal->swaps, rehearsal->en_passants,
           rehearsal->promotions, rehearsal->underpromotions);
    printf("missed %d dropped %d knocked %d\n", table->missed, table->dropped, table->knocked);
    printf("spoiled-frames %" PRId64 " holds %d\n", simulator->corrupted_frames, rehearsal->holds);
    printf("planning-ms median %.3f worst %.3f\n",
           histogram_median(&rehearsal->planning_us) / 1000.0,
           rehearsal->planning_us.largest / 1000.0);
    printf("quiet-move-s median %.2f worst %.2f\n",
           (double)histogram_median(&rehearsal->quiet_ticks) / TICKS_PER_SECOND,
           (double)rehearsal->quiet_ticks.largest / TICKS_PER_SECOND);
    printf("placement-mm mean %.2f worst %.2f\n", table->error_sum_mm / int_max(table->placed, 1),
           table->worst_error_mm);
}

static int run_rehearse(Call *call)
{
    RigOptions robot_options = {.sim = true};
    int games = 10;
    double noise = 0;
    const Option options[] = {
        PROFILE_OPTION(&robot_options.profile),
        OPTION_INT("games", "N", &games, 1, 100000, "(default 10)"),
        OPTION_REAL("noise", "SHARE", &noise, 0, 1,
                    "of frames to lose, repeat or corrupt (default 0)"),
        OPTION_FLAG("pty", &robot_options.uses_terminal,
                    "pass every byte through a pseudo-terminal"),
        OPTION_INT64("seed", "N", &robot_options.seed, 0, INT64_MAX, "(default 0)"),
        OPTIONS_END};
    Rehearsal rehearsal = {0};
    Progress progress = {0};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot_options);
    interrupt_catch();

    Rig rig = {0};
    bool sound = true;

    if (!rig_open_robot(&rig, &robot_options, &error)) {
        rig_close(&rig);
        return command_fail(call, &error);
    }
    rig.simulator->noise = noise;
    while (sound && rehearsal.games < games) {
        progress_show(&progress, "game %d of %d", rehearsal.games + 1, games);
        sound = rehearsal_play(&rehearsal, &rig, (uint64_t)robot_options.seed, INT32_MAX, &error);
    }
    progress_clear(&progress);
    report(&rehearsal, rig.simulator);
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
