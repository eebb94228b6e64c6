#include <string.h>

#include "board/base/console.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "robot/commands/jogging.h"
#include "robot/commands/rig.h"

static void print_place(const Arm *arm)
{
    Point at = arm_point(arm);

    printf("at %.1f %.1f %.1f mm\n", at.x, at.y, at.z);
    fflush(stdout);
}

/* A person may try again after a mistake, but a script must not run on past one. */
static bool follow_keyboard(Arm *arm, const CommandCall *call, Error *error)
{
    bool is_person = file_is_terminal(stdin);
    ConsoleLine typed = {0};

    if (is_person)
        fputs(JOGGING_HELP "\n  quit\n", stderr);
    print_place(arm);
    while ((!is_person || fputs("jog> ", stderr) >= 0) &&
           console_read_line(&typed, WAIT_FOREVER) == PIPE_OK) {
        const char *line = text_trim(typed.text);

        if (strcmp(line, "quit") == 0)
            break;
        if (strcmp(line, "help") == 0) {
            fputs(JOGGING_HELP "\n  quit\n", stderr);
        } else if (!jogging_execute(arm, line, error)) {
            if (!is_person || interrupt_requested())
                return false;
            command_fail(call, error);
        }
        print_place(arm);
    }
    return true;
}

static int run_jog(CommandCall *call)
{
    RigOptions robot = {0};
    const Option options[] = {RIG_OPTIONS(&robot), OPTIONS_END};
    Rig rig = {0};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    interrupt_catch();

    bool done = profile_load(&rig.profile, robot.profile, &error) &&
                rig_open_arm(&rig, &robot, &error) && arm_prepare(rig.arm, true, &error) &&
                follow_keyboard(rig.arm, call, &error);

    rig_close(&rig);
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
