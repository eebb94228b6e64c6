#include <ctype.h>
#include <stdarg.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/text.h"
#include "robot/commands/jogging.h"
#include "robot/motion/stroke.h"
#include "robot/plan/plan.h"
#include "robot/plan/survey.h"
#include "robot/robot.h"
#include "robot/terminal.h"

enum { READINGS = 8, LEAST_TURN_DEGREES = 5, SHOWN_TURN_DEGREES = 20, NUDGE_MM = 5 };

typedef struct Lesson {
    IniFile *file;
    Profile profile; /* What has been learnt so far; the arm works by it. */
    Profile truth;   /* As it was loaded: the simulator's machine, and where its person aims. */
    Arm *arm;
    Simulator *simulator;
    Error *error;
} Lesson;

static bool is_gantry(const Lesson *lesson)
{
    return lesson->profile.mechanism.build == BUILD_GANTRY;
}

static bool ask(Lesson *lesson, char answer[ANSWER_SIZE], const char *format, ...)
    PRINTF_LIKE(3, 4);

static bool ask(Lesson *lesson, char answer[ANSWER_SIZE], const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\n> ", stderr);
    return terminal_read_line(answer) ||
           error_set(lesson->error, "the calibration was not finished, and nothing was written%s",
                     lesson->arm->is_connected || is_gantry(lesson) ? "" : "; the motors are off");
}

/* Waits for an empty line. Until then, a gantry's head can be jogged. */
static bool await_placing(Lesson *lesson, const char *request)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (ask(lesson, answer, "%s, then press Enter.", request)) {
        if (!*answer)
            return true;
        if (is_gantry(lesson) && strcmp(answer, "help") == 0)
            fputs(JOGGING_HELP "\n", stderr);
        else if (is_gantry(lesson) && !jogging_obey(lesson->arm, answer, &error))
            fprintf(stderr, "%s\n", error.message);
    }
    return false;
}

/* With --sim, a simulated hand guides the arm as asked. */
static void guide(Lesson *lesson, const Joints *joints)
{
    if (lesson->simulator) {
        lesson->simulator->joints = *joints;
        for (int tick = 0; tick < 2; tick++)
            simulator_tick(lesson->simulator);
    }
}

static bool read_steadily(Lesson *lesson, Joints *mean)
{
    Link *link = lesson->arm->link;
    Joints readings;
    uint8_t byte = 0;

    *mean = (Joints){{0}};
    for (int sample = 0; sample < READINGS; sample++) {
        if (!arm_read(lesson->arm, &readings, lesson->error))
            return false;
        for (int i = 0; i < MAX_JOINTS; i++)
            mean->at[i] += readings.at[i] / READINGS;
        link_next_byte(link, link_now_ms(link) + TICK_MS, &byte);
    }
    return true;
}

/* ---- Signs and offsets */

/* Limits are rounded inwards, so that they stay within what the sensor can read. */
static void store_joint(Lesson *lesson, int index, double lowest_reading, double highest_reading)
{
    const Profile *profile = &lesson->profile;
    const Joint *joint = &profile->mechanism.joints[index];
    const char *name = profile_joint_name(profile, index);
    double a = joint_position(joint, lowest_reading), b = joint_position(joint, highest_reading);
    double low = is_gantry(lesson) ? fmin(a, b) : fmax(joint->low, fmin(a, b) + 1e-3);
    double high = is_gantry(lesson) ? fmax(a, b) : fmin(joint->high, fmax(a, b) - 1e-3);

    ini_file_set(lesson->file, name, "sign", "%d", joint->scale < 0 ? -1 : 1);
    ini_file_set(lesson->file, name, "offset", "%.4f", joint->offset);
    ini_file_set(lesson->file, name, "min", "%g",
                 ceil(profile_joint_units(profile, low) * 1000 - 1e-6) / 1000 + 0.0);
    ini_file_set(lesson->file, name, "max", "%g",
                 floor(profile_joint_units(profile, high) * 1000 + 1e-6) / 1000);
}

static bool learn_sense(Lesson *lesson, int index, const Joints *pose, const Joints *at_pose)
{
    static const char *const turns[] = {
        "Turn the base to the arm's left", "Lean the upper arm forward", "Bend the forearm down",
        "Swing the gripper down and back", "Roll the gripper clockwise, as seen from the base,"};
    Joint *joint = &lesson->profile.mechanism.joints[index];
    bool turns_right = index == BASE && lesson->profile.mechanism.build == BUILD_SO101;
    Joints turned = *pose, readings;
    char request[160];
    double change = 0;

    turned.at[index] += radians_of(SHOWN_TURN_DEGREES);
    snprintf(request, sizeof request, "From that pose: %s by about %d degrees",
             turns_right ? "Turn the base to the arm's right" : turns[index], SHOWN_TURN_DEGREES);
    while (fabs(change) < radians_of(LEAST_TURN_DEGREES) * fabs(joint->scale)) {
        if (!await_placing(lesson, request))
            return false;
        guide(lesson, &turned);
        if (!read_steadily(lesson, &readings))
            return false;
        change = readings.at[index] - at_pose->at[index];
        snprintf(request, sizeof request, "The %s's reading has hardly changed. Turn it further",
                 profile_joint_name(&lesson->profile, index));
    }
    joint->scale = copysign(joint->scale, change);
    joint->offset = at_pose->at[index] - joint->scale * pose->at[index];
    return true;
}

static bool learn_jaws(Lesson *lesson)
{
    static const char *const requests[] = {"Open the fingers as wide as the profile's opening_mm",
                                           "Close the fingers until they touch"};

    for (int closed = 0; closed < 2; closed++) {
        Joints readings;

        if (lesson->simulator)
            lesson->simulator->tool_is_told_to_close = closed;
        if (!await_placing(lesson, requests[closed]) || !read_steadily(lesson, &readings))
            return false;
        ini_file_set(lesson->file, "tool", closed ? "close" : "open", "%d",
                     lesson->arm->tool_reading);
    }
    return true;
}

static bool learn_joints(Lesson *lesson)
{
    bool is_so101 = lesson->profile.mechanism.build == BUILD_SO101;
    Joints pose = {{0, 0, M_PI / 2, M_PI / 2}}, at_pose;
    double lowest, highest;

    /* The SO-101's elbow and wrist axes lie a little off its links' lines, hence the zero pose. */
    if (is_so101)
        pose = (Joints){{0}};
    if (!await_placing(lesson, "The motors are about to go off. Support the arm") ||
        !arm_relax(lesson->arm, lesson->error) ||
        !await_placing(
            lesson, is_so101 ? "Point the arm forward in its zero pose: the elbow's axis 28 mm "
                               "ahead of the shoulder's,\nthe forearm and gripper level, and the "
                               "fingers one above the other"
                             : "Point the arm forward with the upper arm upright, the forearm "
                               "level and the gripper straight down"))
        return false;
    guide(lesson, &pose);
    if (!read_steadily(lesson, &at_pose))
        return false;
    profile_reading_range(&lesson->profile, &lowest, &highest);
    for (int i = 0; i < lesson->profile.mechanism.joint_count; i++) {
        if (!learn_sense(lesson, i, &pose, &at_pose))
            return false;
        store_joint(lesson, i, lowest, highest);
    }
    return !is_so101 || learn_jaws(lesson);
}

static bool learn_direction(Lesson *lesson, int index, bool *is_reversed)
{
    static const char *const words[][2] = {
        {"to the left", "to the right"}, {"towards you", "away from you"}, {"down", "up"}};
    const Joint *axis = &lesson->profile.mechanism.joints[index];
    Joints nudged = lesson->arm->joints;
    bool rises = nudged.at[index] < (axis->low + axis->high) / 2;
    char answer[ANSWER_SIZE] = "?";

    nudged.at[index] += rises ? NUDGE_MM : -NUDGE_MM;
    for (int i = 0; i < lesson->profile.mechanism.joint_count; i++) {
        const Joint *other = &lesson->profile.mechanism.joints[i];

        nudged.at[i] = fmax(other->low, fmin(nudged.at[i], other->high));
    }
    if (!arm_move(lesson->arm, (Point){nudged.at[0], nudged.at[1], nudged.at[2]}, lesson->error))
        return false;
    while (!strchr("yn", tolower((unsigned char)*answer))) {
        if (!ask(lesson, answer, "Did the head just move %s? [Y/n]", words[index][rises]))
            return false;
    }
    *is_reversed = tolower((unsigned char)*answer) == 'n';
    return true;
}

/* The travel stays the same in machine coordinates, whatever it is called afterwards. */
static bool learn_axes(Lesson *lesson)
{
    Joint *axes = lesson->profile.mechanism.joints;
    Point origin = {axes[0].low, axes[1].low, 0};
    Joints readings;

    if (!await_placing(lesson, "The gantry is about to move. Clear its table") ||
        !arm_prepare(lesson->arm, false, lesson->error))
        return false;
    for (int i = 0; i < lesson->profile.mechanism.joint_count; i++) {
        bool is_reversed = false;

        if (!learn_direction(lesson, i, &is_reversed))
            return false;
        if (is_reversed) {
            axes[i].offset += axes[i].scale * (axes[i].low + axes[i].high);
            axes[i].scale = -axes[i].scale;
        }
        if (!arm_read(lesson->arm, &readings, lesson->error))
            return false;
    }
    fputs(JOGGING_HELP "\n", stderr);
    if (!await_placing(lesson,
                       "Jog until the tool touches the table, at the near left of its travel") ||
        (lesson->simulator && !arm_move(lesson->arm, origin, lesson->error)) ||
        !read_steadily(lesson, &readings))
        return false;
    for (int i = 0; i < lesson->profile.mechanism.joint_count; i++) {
        double low = joint_reading(&axes[i], axes[i].low),
               high = joint_reading(&axes[i], axes[i].high);

        axes[i].offset = readings.at[i] - axes[i].scale * (i == 2 ? 0 : axes[i].low);
        store_joint(lesson, i, low, high);
    }
    return true;
}

/* ---- Places and heights */

static bool learn_point(Lesson *lesson, const char *request, Point true_point, Point *out)
{
    const Mechanism *mechanism = &lesson->profile.mechanism;
    Joints joints = {{0}};

    if (!await_placing(lesson, request))
        return false;
    if (lesson->simulator && is_gantry(lesson) && !arm_move(lesson->arm, true_point, lesson->error))
        return false;
    if (!is_gantry(lesson) &&
        kinematics_reach(&lesson->truth.mechanism, true_point, &joints) == REACH_OK)
        guide(lesson, &joints);
    if (!read_steadily(lesson, &joints))
        return false;
    for (int i = 0; i < mechanism->joint_count; i++)
        joints.at[i] = joint_position(&mechanism->joints[i], joints.at[i]);
    *out = kinematics_forward(mechanism, &joints).point;
    return true;
}

static void store_point(Lesson *lesson, const char *section, const char *key, Point point)
{
    ini_file_set(lesson->file, section, key, "%.1f %.1f %.1f", point.x, point.y, point.z);
}

static bool learn_corners(Lesson *lesson)
{
    static const char *const keys[CORNERS] = {"a1", "h1", "h8", "a8"};
    const Layout *layout = &lesson->truth.layout;
    int last_file = layout->files - 1, last_rank = layout->ranks - 1;
    Square squares[CORNERS] = {0, square_at(last_file, 0), square_at(last_file, last_rank),
                               square_at(0, last_rank)};
    Error error;

    for (;;) {
        for (int corner = 0; corner < CORNERS; corner++) {
            char request[80];
            Point point;

            snprintf(request, sizeof request,
                     "Bring the tool's tip to the centre of %s, touching it",
                     square_name(squares[corner]).text);
            if (!learn_point(lesson, request, layout->corners[corner], &point))
                return false;
            store_point(lesson, "board", keys[corner], point);
        }
        if (profile_read(&lesson->profile, lesson->file, &error))
            return true;
        fprintf(stderr, "%s. Once more.\n", error.message);
    }
}

static bool learn_surroundings(Lesson *lesson)
{
    Point point;

    if (lesson->truth.layout.slot_count > 0) {
        if (!learn_point(lesson,
                         "Touch the table beside the board, where captured pieces will stand",
                         lesson->truth.layout.slots[0], &point))
            return false;
        ini_file_set(lesson->file, "slots", "z_mm", "%.1f", point.z);
    }
    if (!learn_point(lesson, "Bring the tool to where it should rest, high and clear of the board",
                     lesson->truth.rest, &point))
        return false;
    store_point(lesson, "robot", "rest", point);
    return true;
}

static bool learn_length(Lesson *lesson, const char *section, const char *key, const char *what,
                         double present_mm)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (ask(lesson, answer, "%s, in mm? [%g]", what, present_mm)) {
        if (*answer)
            ini_file_set(lesson->file, section, key, "%s", answer);
        if (profile_read(&lesson->profile, lesson->file, &error))
            return true;
        fprintf(stderr, "%s\n", error.message);
        ini_file_set(lesson->file, section, key, "%g", present_mm);
    }
    return false;
}

static bool learn_pieces(Lesson *lesson)
{
    const Profile *profile = &lesson->profile;

    if (!profile->tool.is_magnet &&
        !learn_length(lesson, "tool", "grip_mm", "How far above its base is a piece to be held",
                      profile->tool.grip_mm))
        return false;
    for (PieceType type = PAWN; type < PIECE_TYPES; type++) {
        char key[16], what[32];

        snprintf(key, sizeof key, "%s_mm", piece_type_name(type));
        snprintf(what, sizeof what, "How tall is a %s", piece_type_name(type));
        if (!learn_length(lesson, "pieces", key, what, profile->layout.height_mm[type]))
            return false;
    }
    return learn_length(lesson, "pieces", "diameter_mm", "How wide is the widest base",
                        profile->layout.diameter_mm);
}

/* ---- The whole lesson */

static bool adopt(Lesson *lesson)
{
    return profile_read(&lesson->profile, lesson->file, lesson->error);
}

static bool teach(Lesson *lesson)
{
    if (lesson->simulator)
        lesson->simulator->is_guided = true;
    if (!arm_connect(lesson->arm, lesson->error) ||
        !(is_gantry(lesson) ? learn_axes(lesson) : learn_joints(lesson)) || !adopt(lesson) ||
        !arm_read(lesson->arm, &(Joints){{0}}, lesson->error) || !learn_corners(lesson) ||
        !learn_surroundings(lesson) || !adopt(lesson) || !arm_connect(lesson->arm, lesson->error))
        return false;
    if (!is_gantry(lesson))
        fputs("The motors are on again: you can let go.\n", stderr);
    return learn_pieces(lesson);
}

static bool save(Lesson *lesson, const char *path)
{
    NewFile file;

    if (!new_file_open(&file, path, lesson->error))
        return false;
    ini_file_write(lesson->file, file.stream);
    if (!new_file_commit(&file, lesson->error))
        return false;
    if (strcmp(path, "-") != 0)
        fprintf(stderr, "Wrote %s.\n", path);
    return survey_all(&lesson->profile, lesson->error) ||
           error_prefix(lesson->error, "the profile is written, but `check` finds a fault");
}

static int run_calibrate(Call *call)
{
    RobotOptions robot = {0};
    const char *output = NULL;
    const Option options[] = {
        ROBOT_OPTIONS(&robot),
        OPTION_TEXT("output", "FILE", &output, "write here, and leave the profile as it is"),
        OPTIONS_END};
    Error error;
    Lesson lesson = {.error = &error};

    command_parse(call, options);
    robot_check_options(call, &robot);
    interrupt_catch();
    lesson.file = ini_file_load(robot.profile, &error);
    if (lesson.file && adopt(&lesson)) {
        lesson.truth = lesson.profile;
        lesson.arm = robot_create_arm(&robot, &lesson.truth, &lesson.simulator, &error);
    }
    if (lesson.arm)
        lesson.arm->profile = &lesson.profile;

    bool done = lesson.arm && teach(&lesson) && save(&lesson, output ? output : robot.profile);

    arm_destroy(lesson.arm);
    simulator_destroy(lesson.simulator);
    ini_file_destroy(lesson.file);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command calibrate_command = {
    .name = "calibrate",
    .summary = "Teach the joints, the corners and the heights, and write the profile",
    .operands = "",
    .details =
        "An arm is guided by hand with its motors off; a gantry is jogged. The profile keeps\n"
        "its comments, and is replaced only at the end. With --sim, a simulated hand does\n"
        "the placing, and Enter answers every question.",
    .example = "torres-robot calibrate --profile my-arm.ini --port /dev/ttyACM0",
    .run = run_calibrate,
};
