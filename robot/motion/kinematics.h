/* Forward and inverse kinematics: from joints to the tool and back. The firmware runs this too. */
#pragma once

#include "robot/profile/mechanism.h"

Pose kinematics_forward(const Mechanism *mechanism, const Joints *joints);

/* With the elbow up. `out` is changed only on REACH_OK. */
ReachStatus kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out);

/* The solution nearest to the joints given, which keeps a chain from jumping to another. */
ReachStatus kinematics_inverse_near(const Mechanism *mechanism, Pose pose, Joints near,
                                    Joints *out);

/* At the usual tilt if that reaches, and otherwise at the nearest that does. */
ReachStatus kinematics_reach(const Mechanism *mechanism, Point point, Joints *out);
