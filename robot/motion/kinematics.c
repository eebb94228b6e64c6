#include "robot/motion/kinematics.h"

#include "robot/motion/chain_kinematics.h"

/* The four-axis arm is a turning base under three links in one plane, whose leans add up. */
static Pose four_axis_forward(const Mechanism *arm, const double *at)
{
    double fore = at[SHOULDER] + at[ELBOW], tilt = M_PI - fore - at[WRIST];
    double out = arm->upper_arm_mm * sin(at[SHOULDER]) + arm->forearm_mm * sin(fore) +
                 arm->tool_mm * sin(tilt);
    double up = arm->shoulder_mm + arm->upper_arm_mm * cos(at[SHOULDER]) +
                arm->forearm_mm * cos(fore) - arm->tool_mm * cos(tilt);

    return (Pose){{-out * sin(at[BASE]), out * cos(at[BASE]), up}, tilt, 0};
}

Pose kinematics_forward(const Mechanism *mechanism, const Joints *joints)
{
    const double *at = joints->at;

    if (is_chain(mechanism))
        return chain_kinematics_forward(mechanism, joints);
    if (mechanism->kind == MECHANISM_GANTRY)
        return (Pose){{at[0], at[1], at[2]}, 0, 0};
    return four_axis_forward(mechanism, at);
}

/* Rounding can push a sine or cosine just past 1 at the very edge of the reach. */
static double within_one(double value)
{
    return fmax(-1, fmin(value, 1));
}

/* The closed form of Cour, Lauranson and Vachette, with the shoulder's sign corrected. */
static ReachStatus four_axis_inverse(const Mechanism *arm, Pose pose, double *at)
{
    Point point = pose.point;
    double a = arm->upper_arm_mm, b = arm->forearm_mm;

    /* The wrist, as seen from the shoulder. */
    double out = sqrt(point.x * point.x + point.y * point.y) - arm->tool_mm * sin(pose.tilt);
    double up = point.z - arm->shoulder_mm + arm->tool_mm * cos(pose.tilt);
    double span = sqrt(out * out + up * up);

    if (!(span <= a + b))
        return REACH_TOO_FAR;
    if (span < fabs(a - b) || span == 0)
        return REACH_TOO_NEAR;
    at[BASE] = atan2(-point.x, point.y);
    at[SHOULDER] =
        asin(within_one((a * a - b * b + span * span) / (2 * span * a))) - atan2(up, out);
    at[ELBOW] = acos(within_one((span * span - a * a - b * b) / (2 * a * b)));
    at[WRIST] = M_PI - pose.tilt - at[SHOULDER] - at[ELBOW];
    return REACH_OK;
}

static ReachStatus within_limits(const Mechanism *mechanism, const Joints *joints, Joints *out)
{
    const double slack = 1e-6; /* So that a point exactly at a limit survives rounding. */

    for (int i = 0; i < mechanism->joint_count; i++) {
        const Joint *joint = &mechanism->joints[i];

        if (!(joints->at[i] >= joint->low - slack && joints->at[i] <= joint->high + slack))
            return i;
    }
    *out = *joints;
    return REACH_OK;
}

ReachStatus kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out)
{
    if (is_chain(mechanism))
        return chain_kinematics_inverse(mechanism, pose, out);

    Joints joints = {{pose.point.x, pose.point.y, pose.point.z}};
    ReachStatus reach = mechanism->kind == MECHANISM_GANTRY
                            ? REACH_OK
                            : four_axis_inverse(mechanism, pose, joints.at);

    return reach == REACH_OK ? within_limits(mechanism, &joints, out) : reach;
}

ReachStatus kinematics_inverse_near(const Mechanism *mechanism, Pose pose, Joints near, Joints *out)
{
    if (!is_chain(mechanism))
        return kinematics_inverse(mechanism, pose, out);

    ReachStatus reach = chain_kinematics_project(mechanism, pose, &near);

    return reach == REACH_OK ? within_limits(mechanism, &near, out) : reach;
}

ReachStatus kinematics_reach(const Mechanism *mechanism, Point point, Joints *out)
{
    if (is_chain(mechanism))
        return chain_kinematics_reach(mechanism, point, out);
    return kinematics_inverse(mechanism, (Pose){point, 0, 0}, out);
}
