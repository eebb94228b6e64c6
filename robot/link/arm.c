#include "robot/link/arm.h"

#include <assert.h>
#include <stdlib.h>

#include "board/base/interrupt.h"
#include "robot/link/driver.h"
#include "robot/wire/gcode.h"

enum { LEAST_GARBLED_BYTES = 48 }; /* More than the rest of one reply. */

Arm *arm_create(const Profile *profile, Link *link, Error *error)
{
    static const Driver *const drivers[] = {
        [PROTOCOL_FOUR_AXIS] = &four_axis_driver, [PROTOCOL_FEETECH] = &feetech_driver,
        [PROTOCOL_GRBL] = &grbl_driver,           [PROTOCOL_MARLIN] = &marlin_driver,
        [PROTOCOL_MAESTRO] = &pwm_driver,         [PROTOCOL_SSC32] = &pwm_driver};
    const Driver *driver = drivers[profile->protocol];

    if (!link)
        return NULL;

    Arm *arm = calloc(1, driver->size);

    if (!arm) {
        link_destroy(link);
        error_set(error, "there is no memory for the arm");
        return NULL;
    }
    arm->driver = driver;
    arm->profile = profile;
    arm->link = link;
    arm->needs_homing = profile->homes;
    arm->was_reset = true;
    arm->is_output_confirmed =
        profile->tool.is_output_confirmed || !(gcode_starts_spindle(profile->tool.codes[0]) ||
                                               gcode_starts_spindle(profile->tool.codes[1]));
    atomic_init(&arm->halt, false);
    return arm;
}

void arm_destroy(Arm *arm)
{
    if (arm)
        link_destroy(arm->link);
    free(arm);
}

/* After any failure, nothing that is known of the device is trusted. */
static bool conclude(Arm *arm, bool succeeded)
{
    if (!succeeded) {
        arm->is_connected = false;
        arm->halt = false;
    }
    if (!arm->link->is_open) {
        arm->was_reset = true;
        arm->needs_homing = arm->profile->homes;
    }
    return succeeded;
}

bool arm_connect(Arm *arm, Error *error)
{
    if (!arm->is_connected)
        arm->is_connected =
            conclude(arm, link_open(arm->link, error) && arm->driver->connect(arm, error) &&
                              arm_read(arm, &(Joints){{0}}, error));
    return arm->is_connected;
}

/* A gantry without switches takes wherever it started for zero, and nothing has moved it since. */
static bool confirm_origin(Arm *arm, Error *error)
{
    static const char request[] =
        "see that the head stands at machine zero, as the controller takes it to";

    if (arm->profile->mechanism.kind != MECHANISM_GANTRY || arm->profile->homes ||
        point_distance(arm_machine_point(arm, &arm->joints), (Point){0, 0, 0}) > 0.01)
        return true;
    arm->is_origin_confirmed =
        arm->is_origin_confirmed || (arm->ask && arm->ask(arm->ask_context, request));
    return arm->is_origin_confirmed ||
           error_set(error, "someone has yet to %s, and to answer yes", request);
}

bool arm_prepare(Arm *arm, bool is_carrying, Error *error)
{
    if (!arm_connect(arm, error) || !confirm_origin(arm, error))
        return false;
    if (!arm->needs_homing)
        return true;
    if (!is_carrying && !arm_grip(arm, false, error))
        return false;
    if (!conclude(arm, arm_is_halted(arm) ? arm_fail_halted(error) : arm->driver->home(arm, error)))
        return false;
    arm->needs_homing = false;
    return arm_read(arm, &(Joints){{0}}, error);
}

static bool follow(Arm *arm, const Trajectory *trajectory, Point to, Error *error)
{
    if (!conclude(arm, arm_is_halted(arm) ? arm_fail_halted(error)
                                          : arm->driver->move(arm, trajectory, to, error)))
        return false;
    arm->joints = trajectory->last;
    return true;
}

bool arm_move_joints(Arm *arm, const Joints *to, double slowness, Error *error)
{
    const Mechanism *mechanism = &arm->profile->mechanism;
    Trajectory trajectory;

    assert(arm->is_connected && !arm->needs_homing && mechanism->kind == MECHANISM_CHAIN);
    trajectory_plan_joints(&trajectory, mechanism, &arm->joints, to);
    trajectory.ticks = (int32_t)(trajectory.ticks * slowness);
    return follow(arm, &trajectory, kinematics_forward(mechanism, to).point, error);
}

bool arm_move(Arm *arm, Point to, Error *error)
{
    Trajectory trajectory;
    ReachStatus reach = trajectory_plan(&trajectory, &arm->profile->mechanism, &arm->joints, to);

    assert(arm->is_connected && !arm->needs_homing);
    if (reach != REACH_OK)
        return profile_explain_reach(arm->profile, to, reach, error);
    if (arm->driver->move_gripping && point_distance(arm_point(arm), to) < 0.01)
        return true;
    return follow(arm, &trajectory, to, error);
}

bool arm_can_move_gripping(const Arm *arm, Point to, bool closes)
{
    Point way = point_scale(profile_jaw_offset(arm->profile), closes ? -1 : 1);

    return arm->driver->move_gripping && arm->profile->tool.jaw_gap_mm > 0 &&
           point_distance(point_add(arm_point(arm), way), to) < 0.5;
}

bool arm_move_gripping(Arm *arm, Point to, bool closes, Error *error)
{
    Trajectory trajectory;
    ReachStatus reach = trajectory_plan(&trajectory, &arm->profile->mechanism, &arm->joints, to);

    if (reach != REACH_OK)
        return profile_explain_reach(arm->profile, to, reach, error);
    if (!conclude(arm, arm->driver->move_gripping(arm, &trajectory, closes, error)))
        return false;
    arm->joints = trajectory.last;
    return true;
}

bool arm_confirm_output(Arm *arm, Error *error)
{
    if (!arm->is_output_confirmed && arm->ask)
        arm->is_output_confirmed = arm->ask(arm->ask_context, ARM_OUTPUT_REQUEST);
    return arm->is_output_confirmed ||
           error_set(error,
                     "the spindle output stays off until you confirm that it drives no spindle or "
                     "laser: answer yes, or set output_confirmed = yes under [tool]");
}

bool arm_grip(Arm *arm, bool closes, Error *error)
{
    assert(arm->is_connected);
    if (!arm_confirm_output(arm, error) || !conclude(arm, arm->driver->grip(arm, closes, error)))
        return false;
    if (closes)
        arm->was_reset = arm->has_let_go = false;
    return true;
}

bool arm_read(Arm *arm, Joints *readings, Error *error)
{
    if (!conclude(arm, arm->driver->read(arm, readings, error)))
        return false;
    arm_note_readings(arm, readings);
    return true;
}

bool arm_relax(Arm *arm, Error *error)
{
    assert(arm->is_connected && arm->driver->relax);
    arm->is_connected = false;
    return arm->driver->relax(arm, error);
}

Point arm_point(const Arm *arm)
{
    return kinematics_forward(&arm->profile->mechanism, &arm->joints).point;
}

/* ---- For the drivers */

bool arm_is_halted(const Arm *arm)
{
    return arm->halt || interrupt_requested();
}

bool arm_fail_halted(Error *error)
{
    return error_set(error, "the arm was told to stop, and is holding still");
}

bool arm_fail_silent(Arm *arm, Error *error)
{
    if (!arm->link->is_open)
        return error_set(error, "%s was unplugged; plug it in again", arm->link->name);
    if (arm->link->is_shared && arm->link->is_shared(arm->link, error))
        return false;
    arm->is_unrecognized = true;
    if (arm->link->garbled_bytes >= LEAST_GARBLED_BYTES)
        return error_set(error,
                         "%s answers, but unreadably; check baud = %d, and that the profile's "
                         "driver suits the device",
                         arm->link->name, arm->profile->baud);
    return error_set(error, "%s does not answer; check its power, the cable and baud = %d",
                     arm->link->name, arm->profile->baud);
}

bool arm_fail_reset(Arm *arm, Error *error)
{
    arm->was_reset = true;
    arm->needs_homing = arm->profile->homes;
    return error_set(error, "the controller was reset; check its power supply%s",
                     arm->needs_homing ? ", and before it homes, see that the tool is not down "
                                         "around a standing piece"
                                       : "");
}

bool arm_fail_stalled(const Arm *arm, int joint, Error *error)
{
    return error_set(error, "the %s stalled, and the arm is holding still; clear what blocks it",
                     profile_joint_name(arm->profile, joint));
}

void arm_note_readings(Arm *arm, const Joints *readings)
{
    const Mechanism *mechanism = &arm->profile->mechanism;

    for (int i = 0; i < mechanism->joint_count; i++)
        arm->joints.at[i] = joint_position(&mechanism->joints[i], readings->at[i]);
}

Point arm_machine_point(const Arm *arm, const Joints *joints)
{
    const Joint *axes = arm->profile->mechanism.joints;

    return (Point){joint_reading(&axes[0], joints->at[0]), joint_reading(&axes[1], joints->at[1]),
                   joint_reading(&axes[2], joints->at[2])};
}
