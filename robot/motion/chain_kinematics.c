#include "robot/motion/chain_kinematics.h"

Pose chain_kinematics_forward(const Mechanism *mechanism, const Joints *joints)
{
    ChainTool tool = chain_forward(&mechanism->chain, joints->at);
    Pose pose = {.point = tool.point};

    chain_measure_tilt(&tool, &pose.tilt, &pose.side_tilt);
    return pose;
}

/* Farther than all the links laid end to end, which needs no search. */
static bool is_beyond_links(const Chain *chain, Point point)
{
    double length = 0;

    for (int i = 0; i < chain->count; i++) {
        const ChainJoint *joint = &chain->joints[i];

        length +=
            point_distance(joint->pivot, i + 1 < chain->count ? joint[1].pivot : chain->tool.point);
        length += joint->slides ? fmax(fabs(joint->low), fabs(joint->high)) : 0;
    }
    return !(point_distance(chain->joints[0].pivot, point) <= length);
}

/* From where the search ended. */
static ReachStatus explain_failure(const Mechanism *mechanism, Point point, const Joints *joints)
{
    const Chain *chain = &mechanism->chain;
    Point ended = chain_forward(chain, joints->at).point;

    for (int i = 0; i < chain->count; i++) {
        if (i != chain->roll &&
            (joints->at[i] <= chain->joints[i].low || joints->at[i] >= chain->joints[i].high))
            return i;
    }
    if (point_distance(ended, point) < 0.01)
        return REACH_LEANS;
    return hypot(point.x, point.y) < hypot(ended.x, ended.y) - 0.01 ? REACH_TOO_NEAR
                                                                    : REACH_TOO_FAR;
}

/* An arm whose tool is off its plane must also lean a little sideways whenever it leans. */
ReachStatus chain_kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out)
{
    if (is_beyond_links(&mechanism->chain, pose.point))
        return REACH_TOO_FAR;

    Point direction = chain_tilted_direction(pose.point, pose.tilt, pose.side_tilt);
    Joints joints;
    bool arrives = chain_solve(&mechanism->chain, pose.point, direction, false, joints.at);
    Pose reached = chain_kinematics_forward(mechanism, &joints);

    if (!arrives || fabs(reached.tilt - pose.tilt) > radians_of(0.05) ||
        fabs(reached.side_tilt - pose.side_tilt) > radians_of(0.5) + fabs(pose.tilt) / 4)
        return explain_failure(mechanism, pose.point, &joints);
    *out = joints;
    return REACH_OK;
}

static bool reaches_at(const Mechanism *mechanism, Point point, double tilt, Joints *out)
{
    return fabs(tilt) <= mechanism->max_tilt + 1e-6 &&
           chain_kinematics_inverse(mechanism, (Pose){point, tilt, 0}, out) == REACH_OK;
}

static ReachStatus reach_leaning_least(const Mechanism *mechanism, Point point, Joints *out)
{
    enum { SPARE_DEGREES = 3 };
    if (is_beyond_links(&mechanism->chain, point))
        return REACH_TOO_FAR;

    ReachStatus reach = chain_kinematics_inverse(mechanism, (Pose){point, mechanism->tilt, 0}, out);
    Joints joints;

    if (reach == REACH_OK)
        return reach;

    /* Letting it lean freely shows about the least tilt that will do. */
    bool arrives = chain_solve(&mechanism->chain, point,
                               chain_tilted_direction(point, mechanism->tilt, 0), true, joints.at);
    Pose leaning = chain_kinematics_forward(mechanism, &joints);
    double sense = leaning.tilt < mechanism->tilt ? -1 : 1;
    int most = (int)lround(degrees_of(mechanism->max_tilt + fabs(mechanism->tilt)));
    int least = (int)fmax(degrees_of(fabs(leaning.tilt - mechanism->tilt)) - SPARE_DEGREES, 1);

    for (int step = arrives ? least : 1; step <= most; step++) {
        double tilt = mechanism->tilt + radians_of(sense * step);

        if (!reaches_at(mechanism, point, tilt, out))
            continue;

        /* A little more, where it is allowed, keeps the arm off the edge of its reach. */
        for (int more = 1; more <= SPARE_DEGREES; more++)
            reaches_at(mechanism, point, tilt + radians_of(sense * more), out);
        return REACH_OK;
    }

    /* A chain with too few joints to choose its tilt takes what it gets. */
    if (!arrives || hypot(leaning.tilt, leaning.side_tilt) > mechanism->max_tilt)
        return reach;
    *out = joints;
    return REACH_OK;
}

/* A calibration is never exact, so the real end stop may come a little before a joint's limit. */
ReachStatus chain_kinematics_reach(const Mechanism *mechanism, Point point, Joints *out)
{
    const double margin = radians_of(1.5);
    ReachStatus reach = reach_leaning_least(mechanism, point, out);
    Mechanism narrower = *mechanism;
    bool is_near_limit = false;
    Joints joints;

    for (int i = 0; reach == REACH_OK && i < mechanism->chain.count; i++) {
        ChainJoint *joint = &narrower.chain.joints[i];

        if (joint->slides || i == mechanism->chain.roll)
            continue;
        joint->low += margin;
        joint->high -= margin;
        is_near_limit |= out->at[i] < joint->low || out->at[i] > joint->high;
    }
    if (is_near_limit && reach_leaning_least(&narrower, point, &joints) == REACH_OK)
        *out = joints;
    return reach;
}

ReachStatus chain_kinematics_project(const Mechanism *mechanism, Pose pose, Joints *joints)
{
    Point direction = chain_tilted_direction(pose.point, pose.tilt, pose.side_tilt);

    return chain_project(&mechanism->chain, pose.point, direction, joints->at) ? REACH_OK
                                                                               : REACH_JUMP;
}

bool chain_kinematics_has_base(const Mechanism *mechanism)
{
    return mechanism->chain.base != NO_JOINT;
}

double chain_kinematics_distance(const Mechanism *mechanism, const Joints *a, const Joints *b)
{
    const Chain *chain = &mechanism->chain;
    double widest = 0;

    for (int i = 0; i < chain->count; i++) {
        if (i != chain->roll)
            widest = fmax(widest, fabs(a->at[i] - b->at[i]) / (chain->joints[i].slides ? 100 : 1));
    }
    return widest;
}
