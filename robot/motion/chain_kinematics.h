/* The calls of kinematics.h for a general chain. The firmware's compiler drops every use of them.
 */
#pragma once

#include "robot/profile/mechanism.h"

static inline bool is_chain(const Mechanism *mechanism)
{
#ifdef FIRMWARE
    (void)mechanism;
    return false;
#else
    return mechanism->kind == MECHANISM_CHAIN;
#endif
}

Pose chain_kinematics_forward(const Mechanism *mechanism, const Joints *joints);
ReachStatus chain_kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out);
ReachStatus chain_kinematics_reach(const Mechanism *mechanism, Point point, Joints *out);

/* Heeds no limits. */
ReachStatus chain_kinematics_project(const Mechanism *mechanism, Pose pose, Joints *joints);

/* Whether the tool swings round a base, as opposed to going in straight lines. */
bool chain_kinematics_has_base(const Mechanism *mechanism);

/* The widest turn of any joint but the roll, in radians; a tenth of a metre counts as one. */
double chain_kinematics_distance(const Mechanism *mechanism, const Joints *a, const Joints *b);
