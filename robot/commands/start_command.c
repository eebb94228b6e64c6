#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/console.h"
#include "board/base/interrupt.h"
#include "board/notation/coordinates.h"
#include "robot/commands/calibration.h"

enum { TEST_DEGREES = 5, TEST_SLOWNESS = 4 };

typedef struct Machine {
    const char *profile, *name;
    bool is_marlin;
    int baud; /* 0 for the profile's. */
} Machine;

/* Those that speak text come first, since binary packets would mean something to GRBL. */
static const Machine machines[] = {{"gantry", "GRBL 1.1", false, 0},
                                   {"four-axis", "our four-axis firmware", false, 0},
                                   {"gantry", "Marlin", true, 0},
                                   {"gantry", "Marlin", true, 250000},
                                   {"so101", "an SO-101's six servos", false, 0}};

static bool find_port(char port[PATH_SIZE], Error *error)
{
    glob_t found;
    size_t count = glob("/dev/tty{ACM,USB}*", GLOB_BRACE, NULL, &found) == 0 ? found.gl_pathc : 0;
    bool is_chosen = false;

    for (size_t i = 0; i < count && !is_chosen; i++) {
        snprintf(port, PATH_SIZE, "%s", found.gl_pathv[i]);
        is_chosen = console_confirm("Is the arm on %s?", port);
    }
    globfree(&found);
    return is_chosen ||
           error_set(error, count ? "no port was chosen; name one with --port"
                                  : "there is no USB serial port; check that the cable carries "
                                    "data and the board has power, or name a port with --port");
}

static IniFile *load_template(const Machine *machine, char found[PATH_SIZE], Error *error)
{
    IniFile *file = ini_file_load(rig_find_profile(machine->profile, found), error);

    if (file && machine->is_marlin) {
        ini_file_set(file, "robot", "dialect", "marlin");
        for (const char *axis = "xyz"; *axis; axis++)
            ini_file_set(file, (char[]){*axis, '\0'}, "offset", "0");
    }
    if (file && machine->baud)
        ini_file_set(file, "robot", "baud", "%d", machine->baud);
    return file;
}

static bool write_profile(const IniFile *file, const char *path, Error *error)
{
    NewFile output;

    if (!new_file_open(&output, path, error))
        return false;
    ini_file_write(file, output.stream);
    return new_file_commit(&output, error);
}

/* Writes the shipped profile of the machine that answers. One that answers and is refused ends it.
 */
static bool identify(const RigOptions *options, Error *error)
{
    for (int i = 0; i < LENGTH(machines) && !interrupt_requested(); i++) {
        char found[PATH_SIZE];
        IniFile *file = load_template(&machines[i], found, error);
        Rig rig = {0};

        fprintf(stderr, "Trying %s...\n", machines[i].name);

        bool is_open =
            file && profile_read(&rig.profile, file, error) && rig_open_arm(&rig, options, error);
        bool answers = is_open && arm_connect(rig.arm, error);
        bool is_other = is_open && !answers && rig.arm->is_unrecognized;
        bool is_written = answers && write_profile(file, options->profile, error);

        rig_close(&rig);
        ini_file_destroy(file);
        if (is_written)
            fprintf(stderr, "%s answers as %s. Its profile is %s.\n", options->port,
                    machines[i].name, options->profile);
        if (!is_other)
            return is_written;
    }
    return error_set(
        error,
        "nothing known answers on %s; check the motors' power, any adapter's jumpers, and that the "
        "firmware is flashed. For another arm, write %s as in robot-own-arm.md",
        options->port, options->profile);
}

/* Towards the middle of its range and back, so that it meets no end stop. */
static bool test_joint(Arm *arm, int index, Error *error)
{
    const Profile *profile = arm->profile;
    const Joint *joint = &profile->mechanism.joints[index];
    Joints start = arm->joints, nudged = start;
    double step = TEST_DEGREES / profile_joint_units(profile, index, 1);

    nudged.at[index] += start.at[index] < (joint->low + joint->high) / 2 ? step : -step;
    if (!arm_move_joints(arm, &nudged, TEST_SLOWNESS, error) ||
        !arm_move_joints(arm, &start, TEST_SLOWNESS, error))
        return false;
    return console_confirm("Did the %s, and nothing else, move a little and back?",
                           profile_joint_name(profile, index)) ||
           error_set(error,
                     "then number %d is not the %s's servo; correct the servo or the profile",
                     profile->servo_ids[index], profile_joint_name(profile, index));
}

/* The calibration itself nudges a gantry's axes, and reads each of the four-axis arm's sensors. */
static bool test_joints(const RigOptions *options, Error *error)
{
    Rig rig = {0};
    bool sound = profile_load(&rig.profile, options->profile, error);

    if (!sound || rig.profile.mechanism.kind != MECHANISM_CHAIN)
        return sound;
    sound =
        rig_open_arm(&rig, options, error) &&
        (robot_ask_at_terminal(NULL, "give the arm room, as each joint is about to move slowly") ||
         error_set(error, "the test needs a yes to begin")) &&
        arm_prepare(rig.arm, true, error);
    for (int i = 0; sound && i < rig.profile.mechanism.joint_count; i++)
        sound = test_joint(rig.arm, i, error);
    rig_close(&rig);
    return sound;
}

static bool move_pawn(const RigOptions *options, Error *error)
{
    Rig rig = {0};
    Position start;
    bool sound = rig_open_robot(&rig, options, error) &&
                 profile_position(&start, &rig.profile, NULL, error) &&
                 robot_request_setup(rig.robot, &start, error);
    Move move = sound ? coordinates_parse(&start, word_of("d2d3")) : NO_MOVE;

    sound = sound && (move || error_set(error, "no pawn can move on so short a board")) &&
            robot_move(rig.robot, &start, move, error);
    rig_close(&rig);
    return sound && (console_confirm("Does the pawn stand in the middle of d3?") ||
                     error_set(error,
                               "then a corner, a joint's zero or the tool's length is off; check "
                               "[arm] and [tool] in %s, and run start again",
                               options->profile));
}

static int run_start(CommandCall *call)
{
    RigOptions robot = {.profile = "my-arm.ini"};
    const char *lerobot = NULL;
    const Option options[] = {
        OPTION_TEXT("profile", "FILE", &robot.profile,
                    "to write, or to go on with (default my-arm.ini)"),
        OPTION_TEXT("port", "DEVICE", &robot.port, "(default: ask about each USB serial port)"),
        OPTION_TEXT("lerobot", "FILE", &lerobot, "take the joints from LeRobot's calibration file"),
        OPTION_TEXT("log", "FILE", &robot.log, "add the serial traffic to this file"), OPTIONS_END};
    char port[PATH_SIZE];
    Error error;

    command_parse(call, options);
    interrupt_catch();
    if (!robot.port && !find_port(port, &error))
        return command_fail(call, &error);
    robot.port = robot.port ? robot.port : port;
    if (!(file_exists(robot.profile) || identify(&robot, &error)) || !test_joints(&robot, &error) ||
        !calibration_run(&robot, lerobot, NULL, &error) || !move_pawn(&robot, &error))
        return command_fail(call, &error);
    printf("The arm is ready. For Cute Chess or Arena, make an engine with:\n"
           "torres-robot bridge --profile %s --port %s --save-launcher robot-engine\n",
           robot.profile, robot.port);
    return STATUS_OK;
}

const Command start_command = {
    .name = "start",
    .summary = "Go from a plugged-in cable to a first moved pawn, step by step",
    .operands = "",
    .details = "It finds the port, says what answers, writes a profile, tests each joint slowly,\n"
               "calibrates, and moves a pawn. Nothing moves before you say yes.",
    .example = "torres-robot start",
    .run = run_start,
};
