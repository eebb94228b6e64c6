#include "board/base/interrupt.h"
#include "robot/commands/rig.h"

static int run_setup(CommandCall *call)
{
    RigOptions robot_options = {0};
    const char *fen = NULL;
    const Option options[] = {
        RIG_OPTIONS(&robot_options),
        OPTION_TEXT("state", "FILE", &robot_options.state, "the record of the table, kept current"),
        OPTION_TEXT("fen", "FEN", &fen, "the position to set up (default: the board's start)"),
        OPTIONS_END};
    Position position;
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot_options);
    interrupt_catch();

    Rig rig = {0};
    bool done = rig_open_robot(&rig, &robot_options, &error) &&
                profile_position(&position, &rig.profile, fen, &error) &&
                robot_arrange(rig.robot, &position, &error);

    if (done && rig.simulator)
        printf("table %s\n", sim_table_placement(&rig.simulator->table).text);
    rig_close(&rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command setup_command = {
    .name = "setup",
    .summary = "Have the arm set up the board again, or set up a position",
    .operands = "",
    .details = "The table is as --state records it; without a record, you are asked to confirm the "
               "start.\n"
               "You are asked for any piece that is neither on the board nor in a slot.",
    .example = "torres-robot setup --profile my-arm.ini --port /dev/ttyACM0 --state table.ini",
    .run = run_setup,
};
