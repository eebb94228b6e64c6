#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "robot/commands/rig.h"

static int run_resume(CommandCall *call)
{
    RigOptions robot_options = {0};
    const Option options[] = {
        RIG_OPTIONS(&robot_options),
        OPTION_TEXT("state", "FILE", &robot_options.state, "the record of the table (required)"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot_options);
    if (!robot_options.state)
        command_usage_error(call, "--state FILE is needed");
    if (!file_exists(robot_options.state)) {
        error_set(&error, "%s: there is no such record to resume from", robot_options.state);
        return command_fail(call, &error);
    }
    interrupt_catch();

    Rig rig = {0};
    bool done = rig_open_robot(&rig, &robot_options, &error) && robot_finish(rig.robot, &error);

    rig_close(&rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command resume_command = {
    .name = "resume",
    .summary = "Finish a move that a fault or Ctrl-C cut short",
    .operands = "",
    .details = "Leave the pieces as they are. Only what is left of the move is done, if anything.",
    .example = "torres-robot resume --profile my-arm.ini --port /dev/ttyACM0 --state table.ini",
    .run = run_resume,
};
