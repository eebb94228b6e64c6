#include "board/base/interrupt.h"
#include "robot/commands/rig.h"
#include "robot/motion/trajectory.h"
#include "robot/plan/plan.h"

enum { SLOWNESS = 2, HOVER_MM = 5 };

/* The joints simply turn, so the way from rest is followed on paper first. */
static bool check_fold(const Profile *profile, Error *error)
{
    const Layout *layout = &profile->layout;
    Trajectory fold;
    Joints joints;

    if (!plan_rest_joints(&joints, profile, error))
        return false;
    trajectory_plan_joints(&fold, &profile->mechanism, &joints, &profile->park);
    for (int32_t tick = 1; tick <= fold.ticks; tick++) {
        trajectory_sample(&fold, &profile->mechanism, tick, &joints);

        Point at = kinematics_forward(&profile->mechanism, &joints).point;
        Spot spot = layout_spot_at(layout, at);

        if (at.z < plan_lowest_surface_mm(layout))
            return error_set(error, "on its way from rest to park, the tool would meet the table");
        if (spot != NO_SPOT && at.z < plan_ceiling_mm(profile))
            return error_set(error, "on its way from rest to park, the tool would be low over %s",
                             spot_name(spot).text);
    }
    return true;
}

static bool park(Arm *arm, Error *error)
{
    const Profile *profile = arm->profile;
    Point low = point_at_height(profile->rest, plan_lowest_surface_mm(&profile->layout) + HOVER_MM);
    Joints joints;

    if ((profile->has_park && !check_fold(profile, error)) || !arm_prepare(arm, true, error) ||
        !robot_return_to_rest(arm, error))
        return false;
    if (profile->has_park)
        return arm_move_joints(arm, &profile->park, SLOWNESS, error);
    if (profile->mechanism.kind == MECHANISM_GANTRY)
        return true;

    /* An arm without a park pose has the least far to fall with its tool just above the table. */
    while (low.z < profile->rest.z &&
           kinematics_reach(&profile->mechanism, low, &joints) != REACH_OK)
        low.z += HOVER_MM;
    return arm_move(arm, low, error);
}

static int run_park(CommandCall *call)
{
    RigOptions robot = {0};
    const Option options[] = {RIG_OPTIONS(&robot), OPTIONS_END};
    Rig rig = {0};
    Error error;

    command_parse(call, options);
    rig_check_options(call, &robot);
    interrupt_catch();

    bool done = profile_load(&rig.profile, robot.profile, &error) &&
                rig_open_arm(&rig, &robot, &error) && park(rig.arm, &error);

    if (done) {
        Point at = arm_point(rig.arm);

        printf("parked at %.1f %.1f %.1f mm; the power can be cut\n", at.x, at.y, at.z);
    }
    rig_close(&rig);
    return done ? STATUS_OK : command_fail(call, &error);
}

const Command park_command = {
    .name = "park",
    .summary = "Fold the arm to a pose in which the power can be cut",
    .operands = "",
    .details = "The tool rises, returns to rest, and then takes the profile's park pose. An arm\n"
               "without one lowers its tool to the table there.",
    .example = "torres-robot park --profile my-arm.ini --port /dev/ttyACM0",
    .run = run_park,
};
