#include <string.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "robot/commands/jogging.h"
#include "robot/robot.h"
#include "robot/terminal.h"

static void print_place(const Arm *arm)
{
    Point at = arm_point(arm);

    printf("at %.1f %.1f %.1f mm\n", at.x, at.y, at.z);
    fflush(stdout);
}

/* A person may try again after a mistake, but a script must not run on past one. */
static bool follow_keyboard(Arm *arm, const Call *call, Error *error)
{
    bool is_person = file_is_terminal(stdin);
    char line[ANSWER_SIZE];

    if (is_person)
        fputs(JOGGING_HELP "\n  quit\n", stderr);
    print_place(arm);
    while ((!is_person || fputs("jog> ", stderr) >= 0) && terminal_read_line(line) &&
           strcmp(line, "quit") != 0) {
        if (strcmp(line, "help") == 0) {
            fputs(JOGGING_HELP "\n  quit\n", stderr);
        } else if (!jogging_obey(arm, line, error)) {
            if (!is_person || interrupt_requested())
                return false;
            command_fail(call, error);
        }
        print_place(arm);
    }
    return true;
}

static int run_jog(Call *call)
{
    RobotOptions robot = {0};
    const Option options[] = {ROBOT_OPTIONS(&robot), OPTIONS_END};
    Profile profile;
    Simulator *simulator = NULL;
    Arm *arm = NULL;
    Error error;

    command_parse(call, options);
    robot_check_options(call, &robot);
    interrupt_catch();
    if (profile_load(&profile, robot.profile, &error))
        arm = robot_create_arm(&robot, &profile, &simulator, &error);

    bool done = arm && arm_prepare(arm, true, &error) && follow_keyboard(arm, call, &error);

    arm_destroy(arm);
    simulator_destroy(simulator);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command jog_command = {
    .name = "jog",
    .summary = "Move the arm by typed words",
    .operands = "",
    .details =
        "Reads lines of these words, and prints where the tool is after each line:\n" JOGGING_HELP,
    .example =
        "echo 'e2 down close e4 down open rest' | torres-robot jog --profile my-arm.ini --sim",
    .run = run_jog,
};
