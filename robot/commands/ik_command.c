#include "board/base/text.h"
#include "robot/commands/rig.h"
#include "robot/motion/kinematics.h"

static void print_number(double value, int decimals)
{
    double scale = pow(10, decimals);

    printf(" %.*f", decimals, round(value * scale) / scale + 0.0); /* Never -0.000. */
}

static void print_joints(const Profile *profile, const Joints *joints)
{
    static const char *const reading_names[] = {[MECHANISM_FOUR_AXIS] = "volts",
                                                [MECHANISM_CHAIN] = "counts",
                                                [MECHANISM_GANTRY] = "machine"};
    const Mechanism *mechanism = &profile->mechanism;

    fputs(mechanism->kind == MECHANISM_GANTRY ? "mm" : "degrees", stdout);
    for (int i = 0; i < mechanism->joint_count; i++)
        print_number(profile_joint_units(profile, i, joints->at[i]), 3);
    printf("\n%s", profile_uses_pwm(profile) ? "microseconds" : reading_names[mechanism->kind]);
    for (int i = 0; i < mechanism->joint_count; i++)
        print_number(joint_reading(&mechanism->joints[i], joints->at[i]),
                     mechanism->kind == MECHANISM_CHAIN ? 0 : 3);
    if (mechanism->kind == MECHANISM_CHAIN) {
        fputs("\ntilt", stdout);
        print_number(degrees_of(kinematics_forward(mechanism, joints).tilt), 3);
    }
    putchar('\n');
}

static int run_ik(CommandCall *call)
{
    const char *path = NULL;
    const Option options[] = {PROFILE_OPTION(&path), OPTIONS_END};
    double centimetres[3];
    Profile profile;
    Joints joints;
    Error error;

    command_parse(call, options);
    for (int i = 0; i < LENGTH(centimetres); i++) {
        if (!text_to_real(call->arguments[i], &centimetres[i]) || fabs(centimetres[i]) > 1e6)
            command_usage_error(call, "'%.40s' is not a number of centimetres", call->arguments[i]);
    }
    if (!command_load_profile(call, &profile, path, &error))
        return command_fail(call, &error);

    Point point = point_scale((Point){centimetres[0], centimetres[1], centimetres[2]}, 10);
    ReachStatus reach = kinematics_reach(&profile.mechanism, point, &joints);

    if (reach != REACH_OK) {
        profile_explain_reach(&profile, point, reach, &error);
        return command_fail(call, &error);
    }
    print_joints(&profile, &joints);
    return STATUS_OK;
}

const Command ik_command = {
    .name = "ik",
    .summary = "Print the joint angles that put the tool at a point",
    .operands = "X Y Z",
    .min_operands = 3,
    .max_operands = 3,
    .details =
        "The point is in centimetres. The first line has the joints from the base outwards,\n"
        "and the second what their sensors read: volts, servo counts or machine mm.",
    .example = "torres-robot ik --profile robot/profiles/four-axis.ini 2 17 15",
    .run = run_ik,
};
