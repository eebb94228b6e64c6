#include "robot/motion/kinematics.h"

/*
 * Both arms are a turning base under a chain of three links in one vertical plane, and differ only
 * in these figures. Each link's direction is its lean from straight up, positive away from the
 * base.
 */
typedef struct Chain {
    double turn; /* 1 if the base's positive sense is clockwise from above, or -1. */
    double shoulder_out, shoulder_up;
    double upper_arm, forearm;
    double upper_lean, forearm_lean, tool_lean; /* With every joint at zero. */
    double tool_aside; /* Of the tool point, at a right angle to the tool. */
} Chain;

static Chain chain_of(const Mechanism *mechanism)
{
    /* From the zero pose of the SO-101's URDF, with the origin under the pan axis. */
    if (mechanism->kind == MECHANISM_SO101)
        return (Chain){.turn = 1,
                       .shoulder_out = 30.4,
                       .shoulder_up = 116.6,
                       .upper_arm = 116.03,
                       .forearm = 135.0,
                       .upper_lean = 0.24373,
                       .forearm_lean = 1.53227,
                       .tool_lean = M_PI / 2,
                       .tool_aside = 7.9};
    return (Chain){.turn = -1,
                   .shoulder_up = mechanism->shoulder_mm,
                   .upper_arm = mechanism->upper_arm_mm,
                   .forearm = mechanism->forearm_mm};
}

Pose kinematics_forward(const Mechanism *mechanism, const Joints *joints)
{
    const double *at = joints->at;

    if (mechanism->kind == MECHANISM_GANTRY)
        return (Pose){{at[0], at[1], at[2]}, 0};

    Chain chain = chain_of(mechanism);
    double upper = chain.upper_lean + at[SHOULDER];
    double fore = chain.forearm_lean + at[SHOULDER] + at[ELBOW];
    double tilt = M_PI - (chain.tool_lean + at[SHOULDER] + at[ELBOW] + at[WRIST]);
    double out = chain.shoulder_out + chain.upper_arm * sin(upper) + chain.forearm * sin(fore) +
                 mechanism->tool_mm * sin(tilt) - chain.tool_aside * cos(tilt);
    double up = chain.shoulder_up + chain.upper_arm * cos(upper) + chain.forearm * cos(fore) -
                mechanism->tool_mm * cos(tilt) - chain.tool_aside * sin(tilt);

    return (Pose){{chain.turn * out * sin(at[BASE]), out * cos(at[BASE]), up}, tilt};
}

/* Rounding can push a sine or cosine just past 1 at the very edge of the reach. */
static double within_one(double value)
{
    return fmax(-1, fmin(value, 1));
}

static Reach solve_chain(const Mechanism *mechanism, Pose pose, double *at)
{
    Chain chain = chain_of(mechanism);
    Point point = pose.point;
    double a = chain.upper_arm, b = chain.forearm;
    double sine = sin(pose.tilt), cosine = cos(pose.tilt);

    /* The wrist, as seen from the shoulder. */
    double out = sqrt(point.x * point.x + point.y * point.y) - chain.shoulder_out -
                 mechanism->tool_mm * sine + chain.tool_aside * cosine;
    double up = point.z - chain.shoulder_up + mechanism->tool_mm * cosine + chain.tool_aside * sine;
    double span = sqrt(out * out + up * up);

    if (!(span <= a + b))
        return REACH_TOO_FAR;
    if (span < fabs(a - b) || span == 0)
        return REACH_TOO_NEAR;

    double upper =
        asin(within_one((a * a - b * b + span * span) / (2 * span * a))) - atan2(up, out);
    double bend = acos(within_one((span * span - a * a - b * b) / (2 * a * b)));

    at[BASE] = atan2(chain.turn * point.x, point.y);
    at[SHOULDER] = upper - chain.upper_lean;
    at[ELBOW] = bend + chain.upper_lean - chain.forearm_lean;
    at[WRIST] = M_PI - pose.tilt - chain.tool_lean - at[SHOULDER] - at[ELBOW];
    return REACH_OK;
}

Reach kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out)
{
    const double slack = 1e-6; /* So that a point exactly at a limit survives rounding. */
    Joints joints = {{pose.point.x, pose.point.y, pose.point.z}};
    Reach reach =
        mechanism->kind == MECHANISM_GANTRY ? REACH_OK : solve_chain(mechanism, pose, joints.at);

    for (int i = 0; reach == REACH_OK && i < mechanism->joint_count; i++) {
        const Joint *joint = &mechanism->joints[i];

        if (!(joints.at[i] >= joint->low - slack && joints.at[i] <= joint->high + slack))
            reach = i;
    }
    if (reach == REACH_OK)
        *out = joints;
    return reach;
}

static bool reaches_at(const Mechanism *mechanism, Point point, double tilt, Joints *out)
{
    return fabs(tilt) <= mechanism->max_tilt + 1e-6 &&
           kinematics_inverse(mechanism, (Pose){point, tilt}, out) == REACH_OK;
}

Reach kinematics_reach(const Mechanism *mechanism, Point point, Joints *out)
{
    enum { SPARE_DEGREES = 3 };
    Reach reach = kinematics_inverse(mechanism, (Pose){point, mechanism->tilt}, out);
    int most = (int)lround(degrees_of(mechanism->max_tilt + fabs(mechanism->tilt)));

    for (int step = 1; reach != REACH_OK && step <= most; step++) {
        for (int sense = 1; sense >= -1; sense -= 2) {
            double tilt = mechanism->tilt + radians_of(sense * step);

            if (!reaches_at(mechanism, point, tilt, out))
                continue;
            /* A little more, where it is allowed, keeps the arm off the edge of its reach. */
            for (int more = 1; more <= SPARE_DEGREES; more++)
                reaches_at(mechanism, point, tilt + radians_of(sense * more), out);
            return REACH_OK;
        }
    }
    return reach;
}
