#include "robot/commands/calibration.h"

#include <ctype.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/console.h"
#include "board/base/file.h"
#include "board/base/text.h"
#include "robot/commands/jogging.h"
#include "robot/motion/trajectory.h"
#include "robot/plan/plan.h"
#include "robot/plan/reachability.h"
#include "robot/profile/lerobot.h"

enum {
    ANSWER_SIZE = 200,
    READINGS = 8,
    LEAST_TURN_DEGREES = 5,
    SHOWN_TURN_DEGREES = 20,
    NUDGE_MM = 5
};

typedef struct Calibration {
    IniFile *file;
    Profile profile; /* What has been learnt so far; the arm works by it. */
    Profile truth;   /* As it was loaded: the simulator's machine, and where its person aims. */
    Arm *arm;
    Simulator *simulator;
    const char *lerobot; /* A calibration file that stands in for teaching the joints; or NULL. */
    Error *error;
} Calibration;

static bool is_gantry(const Calibration *calibration)
{
    return calibration->profile.mechanism.kind == MECHANISM_GANTRY;
}

static bool ask(Calibration *calibration, char answer[ANSWER_SIZE], const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Otherwise it is guided by hand. */
static bool is_jogged(const Calibration *calibration)
{
    return is_gantry(calibration) || profile_uses_pwm(&calibration->profile);
}

static bool ask(Calibration *calibration, char answer[ANSWER_SIZE], const char *format, ...)
{
    ConsoleLine line = {0};
    va_list arguments;

    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputs("\n> ", stderr);

    bool has_answer = console_read_line(&line, WAIT_FOREVER) == PIPE_OK;

    snprintf(answer, ANSWER_SIZE, "%s", text_trim(line.text));
    return has_answer || error_set(calibration->error,
                                   "the calibration was not finished, and nothing was written%s",
                                   calibration->arm->is_connected || is_jogged(calibration)
                                       ? ""
                                       : "; the motors are off");
}

/* Waits for an empty line. Until then, a gantry's head can be jogged. */
static bool await_placing(Calibration *calibration, const char *request)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (ask(calibration, answer, "%s, then press Enter.", request)) {
        if (!*answer)
            return true;
        if (is_jogged(calibration) && strcmp(answer, "help") == 0)
            fputs(JOGGING_HELP "\n", stderr);
        else if (is_jogged(calibration) && !jogging_execute(calibration->arm, answer, &error))
            fprintf(stderr, "%s\n", error.message);
    }
    return false;
}

static bool await_yes(Calibration *calibration, const char *request)
{
    return calibration->simulator || robot_ask_at_terminal(NULL, request) ||
           error_set(calibration->error,
                     "the calibration needs a yes to begin, and nothing was written");
}

/* With --sim, a simulated hand guides the arm as asked. */
static void guide(Calibration *calibration, const Joints *joints)
{
    if (calibration->simulator) {
        calibration->simulator->joints = *joints;
        for (int tick = 0; tick < 2; tick++)
            simulator_tick(calibration->simulator);
    }
}

static bool read_steadily(Calibration *calibration, Joints *mean)
{
    Link *link = calibration->arm->link;
    Joints readings;
    uint8_t byte = 0;

    *mean = (Joints){{0}};
    for (int sample = 0; sample < READINGS; sample++) {
        if (!arm_read(calibration->arm, &readings, calibration->error))
            return false;
        for (int i = 0; i < MAX_JOINTS; i++)
            mean->at[i] += readings.at[i] / READINGS;
        link_next_byte(link, link_now_ms(link) + TICK_MS, &byte);
    }
    return true;
}

/* ---- Signs and offsets */

/* Limits are rounded inwards, so that they stay within what the sensor can read. */
static void store_joint(Calibration *calibration, int index, double lowest_reading,
                        double highest_reading)
{
    const Profile *profile = &calibration->profile;
    const Joint *joint = &profile->mechanism.joints[index];
    const char *name = profile_joint_name(profile, index);
    double a = joint_position(joint, lowest_reading), b = joint_position(joint, highest_reading);
    double low = is_gantry(calibration) ? fmin(a, b) : fmax(joint->low, fmin(a, b) + 1e-3);
    double high = is_gantry(calibration) ? fmax(a, b) : fmin(joint->high, fmax(a, b) - 1e-3);

    ini_file_set(calibration->file, name, "sign", "%d", joint->scale < 0 ? -1 : 1);
    ini_file_set(calibration->file, name, "offset", "%.4f", joint->offset);
    ini_file_set(calibration->file, name, "min", "%g",
                 ceil(profile_joint_units(profile, index, low) * 1000 - 1e-6) / 1000 + 0.0);
    ini_file_set(calibration->file, name, "max", "%g",
                 floor(profile_joint_units(profile, index, high) * 1000 + 1e-6) / 1000);
}

static bool has_urdf(const Calibration *calibration)
{
    return calibration->profile.mechanism.kind == MECHANISM_CHAIN && !calibration->profile.is_so101;
}

/* Names a joint's positive direction by its axis in the zero pose. */
static void describe_turn(const Calibration *calibration, int index, char *out, size_t size)
{
    static const char *const ways[][2] = {{"left", "right"}, {"back", "front"}, {"bottom", "top"}};
    const ChainJoint *joint = &calibration->profile.mechanism.chain.joints[index];
    double parts[] = {joint->axis.x, joint->axis.y, joint->axis.z};
    int nearest = 0;

    for (int i = 1; i < LENGTH(parts); i++)
        nearest = fabs(parts[i]) > fabs(parts[nearest]) ? i : nearest;
    snprintf(out, size,
             joint->slides ? "From that pose: slide %s by about %d mm towards the arm's %s"
                           : "From that pose: turn %s by about %d degrees, anticlockwise as seen "
                             "from the arm's %s",
             profile_joint_name(&calibration->profile, index), SHOWN_TURN_DEGREES,
             ways[nearest][parts[nearest] > 0]);
}

static bool learn_sign(Calibration *calibration, int index, const Joints *pose,
                       const Joints *at_pose)
{
    static const char *const turns[] = {
        "Turn the base to the arm's left", "Lean the upper arm forward", "Bend the forearm down",
        "Swing the gripper down and back", "Roll the gripper clockwise, as seen from the base,"};
    Joint *joint = &calibration->profile.mechanism.joints[index];
    bool turns_right = index == BASE && calibration->profile.is_so101;
    Joints turned = *pose, readings;
    char request[160];
    double change = 0, units = profile_joint_units(&calibration->profile, index, 1);

    turned.at[index] += SHOWN_TURN_DEGREES / units;
    if (has_urdf(calibration))
        describe_turn(calibration, index, request, sizeof request);
    else
        snprintf(request, sizeof request, "From that pose: %s by about %d degrees",
                 turns_right ? "Turn the base to the arm's right" : turns[index],
                 SHOWN_TURN_DEGREES);
    while (fabs(change) < LEAST_TURN_DEGREES / units * fabs(joint->scale)) {
        if (!await_placing(calibration, request))
            return false;
        guide(calibration, &turned);
        if (!read_steadily(calibration, &readings))
            return false;
        change = readings.at[index] - at_pose->at[index];
        snprintf(request, sizeof request, "The %s's reading has hardly changed. Turn it further",
                 profile_joint_name(&calibration->profile, index));
    }
    joint->scale = copysign(joint->scale, change);
    joint->offset = at_pose->at[index] - joint->scale * pose->at[index];
    return true;
}

static bool learn_jaws(Calibration *calibration)
{
    static const char *const requests[] = {"Open the fingers as wide as the profile's opening_mm",
                                           "Close the fingers until they touch"};

    for (int closed = 0; closed < 2; closed++) {
        Joints readings;

        if (calibration->simulator)
            calibration->simulator->tool_is_told_to_close = closed;
        if (!await_placing(calibration, requests[closed]) || !read_steadily(calibration, &readings))
            return false;
        ini_file_set(calibration->file, "tool", closed ? "close" : "open", "%d",
                     calibration->arm->tool_reading);
    }
    return true;
}

static bool learn_joints(Calibration *calibration)
{
    bool is_so101 = calibration->profile.is_so101;
    Joints pose = {{0, 0, M_PI / 2, M_PI / 2}}, at_pose;
    double lowest, highest;

    /* The SO-101's elbow and wrist axes lie a little off its links' lines, hence the zero pose. */
    if (calibration->profile.mechanism.kind == MECHANISM_CHAIN)
        pose = (Joints){{0}};
    if (!await_yes(calibration,
                   "take the pieces away and support the arm, as its motors are about to go off") ||
        !arm_relax(calibration->arm, calibration->error))
        return false;
    if (calibration->lerobot)
        return learn_jaws(calibration);
    if (!await_placing(
            calibration,
            has_urdf(calibration) ? "Put the arm in its URDF's zero pose, with every joint at 0"
            : is_so101 ? "Point the arm forward in its zero pose: the elbow's axis 28 mm "
                         "ahead of the shoulder's,\nthe forearm and gripper level, and the "
                         "fingers one above the other"
                       : "Point the arm forward with the upper arm upright, the forearm "
                         "level and the gripper straight down"))
        return false;
    guide(calibration, &pose);
    if (!read_steadily(calibration, &at_pose))
        return false;
    profile_reading_range(&calibration->profile, &lowest, &highest);
    for (int i = 0; i < calibration->profile.mechanism.joint_count; i++) {
        if (!learn_sign(calibration, i, &pose, &at_pose))
            return false;
        store_joint(calibration, i, lowest, highest);
    }
    return calibration->profile.protocol != PROTOCOL_FEETECH ||
           calibration->profile.tool.takes_top || learn_jaws(calibration);
}

/* Nothing senses these joints, so their figures stay as the profile has them. */
static bool start_jogging(Calibration *calibration)
{
    fputs(JOGGING_HELP "\n", stderr);
    return await_yes(calibration, "take the pieces away, as the arm is about to move") &&
           arm_prepare(calibration->arm, true, calibration->error);
}

static bool learn_direction(Calibration *calibration, int index, bool *is_reversed)
{
    static const char *const words[][2] = {
        {"to the left", "to the right"}, {"towards you", "away from you"}, {"down", "up"}};
    const Joint *axis = &calibration->profile.mechanism.joints[index];
    Joints nudged = calibration->arm->joints;
    bool rises = nudged.at[index] < (axis->low + axis->high) / 2;
    char answer[ANSWER_SIZE] = "?";

    nudged.at[index] += rises ? NUDGE_MM : -NUDGE_MM;
    for (int i = 0; i < calibration->profile.mechanism.joint_count; i++) {
        const Joint *other = &calibration->profile.mechanism.joints[i];

        nudged.at[i] = fmax(other->low, fmin(nudged.at[i], other->high));
    }
    if (!arm_move(calibration->arm, (Point){nudged.at[0], nudged.at[1], nudged.at[2]},
                  calibration->error))
        return false;
    while (!(calibration->simulator && !*answer) && tolower((unsigned char)*answer) != 'y' &&
           tolower((unsigned char)*answer) != 'n') {
        if (!ask(calibration, answer, "Did the head just move %s? [y/n]", words[index][rises]))
            return false;
    }
    *is_reversed = tolower((unsigned char)*answer) == 'n';
    return true;
}

/* The travel stays the same in machine coordinates, whatever it is called afterwards. */
static bool learn_axes(Calibration *calibration)
{
    Joint *axes = calibration->profile.mechanism.joints;
    Point origin = {axes[0].low, axes[1].low, 0};
    Joints readings;

    if (!await_yes(calibration, "clear the table, as the gantry is about to move") ||
        !arm_prepare(calibration->arm, false, calibration->error))
        return false;
    for (int i = 0; i < calibration->profile.mechanism.joint_count; i++) {
        bool is_reversed = false;

        if (!learn_direction(calibration, i, &is_reversed))
            return false;
        if (is_reversed) {
            axes[i].offset += axes[i].scale * (axes[i].low + axes[i].high);
            axes[i].scale = -axes[i].scale;
        }
        if (!arm_read(calibration->arm, &readings, calibration->error))
            return false;
    }
    fputs(JOGGING_HELP "\n", stderr);
    if (!await_placing(calibration,
                       "Jog until the tool touches the table, at the near left of its travel") ||
        (calibration->simulator && !arm_move(calibration->arm, origin, calibration->error)) ||
        !read_steadily(calibration, &readings))
        return false;
    for (int i = 0; i < calibration->profile.mechanism.joint_count; i++) {
        double low = joint_reading(&axes[i], axes[i].low),
               high = joint_reading(&axes[i], axes[i].high);

        axes[i].offset = readings.at[i] - axes[i].scale * (i == 2 ? 0 : axes[i].low);
        store_joint(calibration, i, low, high);
    }
    return true;
}

/* ---- Places and heights */

static bool learn_point(Calibration *calibration, const char *request, Point true_point, Point *out)
{
    const Mechanism *mechanism = &calibration->profile.mechanism;
    Joints joints = {{0}};

    if (!await_placing(calibration, request))
        return false;
    if (calibration->simulator && is_jogged(calibration) &&
        !arm_move(calibration->arm, true_point, calibration->error))
        return false;
    if (!is_jogged(calibration) &&

        kinematics_reach(&calibration->truth.mechanism, true_point, &joints) == REACH_OK)
        guide(calibration, &joints);
    if (!read_steadily(calibration, &joints))
        return false;
    for (int i = 0; i < mechanism->joint_count; i++)
        joints.at[i] = joint_position(&mechanism->joints[i], joints.at[i]);
    *out = kinematics_forward(mechanism, &joints).point;
    return true;
}

static void store_point(Calibration *calibration, const char *section, const char *key, Point point)
{
    ini_file_set(calibration->file, section, key, "%.1f %.1f %.1f", point.x, point.y, point.z);
}

static bool learn_corners(Calibration *calibration)
{
    static const char *const keys[CORNERS] = {"a1", "h1", "h8", "a8"};
    const Layout *layout = &calibration->truth.layout;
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
            if (!learn_point(calibration, request, layout->corners[corner], &point))
                return false;
            store_point(calibration, "board", keys[corner], point);
        }
        if (profile_read(&calibration->profile, calibration->file, &error))
            return true;
        fprintf(stderr, "%s. Once more.\n", error.message);
    }
}

static bool learn_surroundings(Calibration *calibration)
{
    Point point;

    if (calibration->truth.layout.slot_count > 0) {
        if (!learn_point(calibration,
                         "Touch the table beside the board, where captured pieces will stand",
                         calibration->truth.layout.slots[0], &point))
            return false;
        ini_file_set(calibration->file, "slots", "z_mm", "%.1f", point.z);
    }
    if (!learn_point(calibration,
                     "Bring the tool to where it should rest, high and clear of the board",
                     calibration->truth.rest, &point))
        return false;
    store_point(calibration, "robot", "rest", point);
    return true;
}

static bool learn_length(Calibration *calibration, const char *section, const char *key,
                         const char *what, double present_mm)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (ask(calibration, answer, "%s, in mm? [%g]", what, present_mm)) {
        if (*answer)
            ini_file_set(calibration->file, section, key, "%s", answer);
        if (profile_read(&calibration->profile, calibration->file, &error))
            return true;
        fprintf(stderr, "%s\n", error.message);
        ini_file_set(calibration->file, section, key, "%g", present_mm);
    }
    return false;
}

static bool learn_pieces(Calibration *calibration)
{
    const Profile *profile = &calibration->profile;

    if (!profile->tool.takes_top &&
        !learn_length(calibration, "tool", "grip_mm",
                      "How far above its base is a piece to be held", profile->tool.grip_mm))
        return false;
    for (PieceType type = PAWN; type < PIECE_TYPES; type++) {
        char key[16], what[32];

        snprintf(key, sizeof key, "%s_mm", piece_type_name(type));
        snprintf(what, sizeof what, "How tall is a %s", piece_type_name(type));
        if (!learn_length(calibration, "pieces", key, what, profile->layout.height_mm[type]))
            return false;
    }
    return learn_length(calibration, "pieces", "diameter_mm", "How wide is the widest base",
                        profile->layout.diameter_mm);
}

/* ---- The whole calibration */

static bool adopt(Calibration *calibration)
{
    return profile_read(&calibration->profile, calibration->file, calibration->error);
}

static bool calibrate(Calibration *calibration)
{
    if (calibration->simulator)
        calibration->simulator->is_guided = true;
    if (!arm_connect(calibration->arm, calibration->error) ||
        !(is_gantry(calibration)   ? learn_axes(calibration)
          : is_jogged(calibration) ? start_jogging(calibration)
                                   : learn_joints(calibration)) ||
        !adopt(calibration) || !arm_read(calibration->arm, &(Joints){{0}}, calibration->error) ||
        !learn_corners(calibration) || !learn_surroundings(calibration) || !adopt(calibration) ||
        !arm_connect(calibration->arm, calibration->error))
        return false;
    if (!is_jogged(calibration))
        fputs("The motors are on again: you can let go.\n", stderr);
    if (!calibration->arm->is_output_confirmed && arm_confirm_output(calibration->arm, NULL))
        ini_file_set(calibration->file, "tool", "output_confirmed", "yes");
    return learn_pieces(calibration);
}

static bool save(Calibration *calibration, const char *path)
{
    NewFile file;

    if (!new_file_open(&file, path, calibration->error))
        return false;
    ini_file_write(calibration->file, file.stream);
    if (!new_file_commit(&file, calibration->error))
        return false;
    if (strcmp(path, "-") != 0)
        fprintf(stderr, "Wrote %s.\n", path);
    return reachability_check_all(&calibration->profile, calibration->error) ||
           error_prefix(calibration->error, "the profile is written, but `check` finds a fault");
}

/* A profile that is written to another folder must still find its URDF. */
static void pin_urdf(Calibration *calibration, const char *profile_path)
{
    char path[PATH_SIZE], whole[PATH_SIZE];

    profile_resolve_path(path, profile_path, ini_file_text(calibration->file, "arm", "urdf"));
    if (realpath(path, whole))
        ini_file_set(calibration->file, "arm", "urdf", "%s", whole);
}

bool calibration_run(const RigOptions *options, const char *lerobot, const char *output,
                     Error *error)
{
    Calibration calibration = {.lerobot = lerobot, .error = error};
    Rig rig = {0};

    if (output && !file_may_replace(output, &profile_file_kind, NULL, 0, error))
        return false;
    calibration.file = ini_file_load(options->profile, error);

    bool done =
        calibration.file && adopt(&calibration) &&
        (!lerobot || (lerobot_import(calibration.file, &calibration.profile, lerobot, error) &&
                      adopt(&calibration)));

    rig.profile = calibration.truth = calibration.profile;
    done = done && rig_open_arm(&rig, options, error);
    if (done) {
        calibration.arm = rig.arm;
        calibration.simulator = rig.simulator;
        rig.arm->profile = &calibration.profile;
    }
    done = done && calibrate(&calibration);
    if (done && output && has_urdf(&calibration))
        pin_urdf(&calibration, options->profile);
    done = done && save(&calibration, output ? output : options->profile);
    rig_close(&rig);
    ini_file_destroy(calibration.file);
    return done;
}
