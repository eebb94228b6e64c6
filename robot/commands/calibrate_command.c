#include "board/base/interrupt.h"
#include "robot/commands/calibration.h"

static int run_calibrate(CommandCall *call)
{
    RigOptions robot = {0};
    const char *output = NULL, *lerobot = NULL;
    const Option options[] = {
        RIG_OPTIONS(&robot),
        OPTION_TEXT("output", "FILE", &output, "write here, and leave the profile as it is"),
        OPTION_TEXT("lerobot", "FILE", &lerobot, "take the joints from LeRobot's calibration file"),
        OPTIONS_END};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    if (robot.profile == robot.shipped && !output)
        command_usage_error(call,
                            "a shipped profile stays as it is; name yours with --output FILE");
    interrupt_catch();
    return calibration_run(&robot, lerobot, output, &error) ? STATUS_OK
                                                            : command_fail(call, &error);
}

const Command calibrate_command = {
    .name = "calibrate",
    .summary = "Teach the joints, the corners and the heights, and write the profile",
    .operands = "",
    .details = "An arm is guided by hand with its motors off; a gantry or PWM arm is jogged. The "
               "profile keeps\n"
               "its comments, and is replaced only at the end. With --sim, a simulated hand does\n"
               "the placing, and Enter answers every question.",
    .example = "torres-robot calibrate --profile my-arm.ini --port /dev/ttyACM0",
    .run = run_calibrate,
};
