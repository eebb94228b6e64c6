/* Forward and inverse kinematics: from joints to the tool and back. The firmware runs this too. */
#pragma once

#include "robot/profile/mechanism.h"

Pose kinematics_forward(const Mechanism *mechanism, const Joints *joints);

/* With the elbow up. `out` is changed only on REACH_OK. */
Reach kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out);

/* The solution nearest to the joints given, which keeps a chain from jumping to another. */
Reach kinematics_inverse_near(const Mechanism *mechanism, Pose pose, Joints near, Joints *out);

/* At the usual tilt if that reaches, and otherwise at the nearest that does. */
Reach kinematics_reach(const Mechanism *mechanism, Point point, Joints *out);
