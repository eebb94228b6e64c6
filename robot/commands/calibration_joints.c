#include "robot/commands/calibration_joints.h"

#include <ctype.h>

#include "robot/commands/jogging.h"

enum { LEAST_TURN_DEGREES = 5, SHOWN_TURN_DEGREES = 20, NUDGE_MM = 5 };

/* Limits are rounded inwards, so that they stay within what the sensor can read. */
static void store_joint(Calibration *calibration, int index, double lowest_reading,
                        double highest_reading)
{
    const Profile *profile = &calibration->profile;
    const Joint *joint = &profile->mechanism.joints[index];
    const char *name = profile_joint_name(profile, index);
    double a = joint_position(joint, lowest_reading), b = joint_position(joint, highest_reading);
    double low =
        calibration_is_gantry(calibration) ? fmin(a, b) : fmax(joint->low, fmin(a, b) + 1e-3);
    double high =
        calibration_is_gantry(calibration) ? fmax(a, b) : fmin(joint->high, fmax(a, b) - 1e-3);

    ini_file_set(calibration->file, name, "sign", "%d", joint->scale < 0 ? -1 : 1);
    ini_file_set(calibration->file, name, "offset", "%.4f", joint->offset);
    ini_file_set(calibration->file, name, "min", "%g",
                 ceil(profile_joint_units(profile, index, low) * 1000 - 1e-6) / 1000 + 0.0);
    ini_file_set(calibration->file, name, "max", "%g",
                 floor(profile_joint_units(profile, index, high) * 1000 + 1e-6) / 1000);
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
    if (calibration_has_urdf(calibration))
        describe_turn(calibration, index, request, sizeof request);
    else
        snprintf(request, sizeof request, "From that pose: %s by about %d degrees",
                 turns_right ? "Turn the base to the arm's right" : turns[index],
                 SHOWN_TURN_DEGREES);
    while (fabs(change) < LEAST_TURN_DEGREES / units * fabs(joint->scale)) {
        if (!calibration_await_placing(calibration, request))
            return false;
        calibration_guide(calibration, &turned);
        if (!calibration_read_steadily(calibration, &readings))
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
        if (!calibration_await_placing(calibration, requests[closed]) ||
            !calibration_read_steadily(calibration, &readings))
            return false;
        ini_file_set(calibration->file, "tool", closed ? "close" : "open", "%d",
                     calibration->arm->tool_reading);
    }
    return true;
}

static bool learn_guided_joints(Calibration *calibration)
{
    bool is_so101 = calibration->profile.is_so101;
    Joints pose = {{0, 0, M_PI / 2, M_PI / 2}}, at_pose;
    double lowest, highest;

    /* The SO-101's elbow and wrist axes lie a little off its links' lines, hence the zero pose. */
    if (calibration->profile.mechanism.kind == MECHANISM_CHAIN)
        pose = (Joints){{0}};
    if (!calibration_await_yes(
            calibration,
            "take the pieces away and support the arm, as its motors are about to go off") ||
        !arm_relax(calibration->arm, calibration->error))
        return false;
    if (calibration->lerobot)
        return learn_jaws(calibration);
    if (!calibration_await_placing(
            calibration, calibration_has_urdf(calibration)
                             ? "Put the arm in its URDF's zero pose, with every joint at 0"
                         : is_so101
                             ? "Point the arm forward in its zero pose: the elbow's axis 28 mm "
                               "ahead of the shoulder's,\nthe forearm and gripper level, and the "
                               "fingers one above the other"
                             : "Point the arm forward with the upper arm upright, the forearm "
                               "level and the gripper straight down"))
        return false;
    calibration_guide(calibration, &pose);
    if (!calibration_read_steadily(calibration, &at_pose))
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
    return calibration_await_yes(calibration,
                                 "take the pieces away, as the arm is about to move") &&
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
        if (!calibration_ask(calibration, answer, "Did the head just move %s? [y/n]",
                             words[index][rises]))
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

    if (!calibration_await_yes(calibration, "clear the table, as the gantry is about to move") ||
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
    if (!calibration_await_placing(
            calibration, "Jog until the tool touches the table, at the near left of its travel") ||
        (calibration->simulator && !arm_move(calibration->arm, origin, calibration->error)) ||
        !calibration_read_steadily(calibration, &readings))
        return false;
    for (int i = 0; i < calibration->profile.mechanism.joint_count; i++) {
        double low = joint_reading(&axes[i], axes[i].low),
               high = joint_reading(&axes[i], axes[i].high);

        axes[i].offset = readings.at[i] - axes[i].scale * (i == 2 ? 0 : axes[i].low);
        store_joint(calibration, i, low, high);
    }
    return true;
}

bool calibration_learn_joints(Calibration *calibration)
{
    return calibration_is_gantry(calibration)   ? learn_axes(calibration)
           : calibration_is_jogged(calibration) ? start_jogging(calibration)
                                                : learn_guided_joints(calibration);
}
