/* A sketch of the machine for the simulated camera: a few rods that follow the tool. */
#pragma once

#include "robot/profile/profile.h"
#include "robot/sim/scene.h"

enum { MAX_ARM_RODS = 4 };

/* Returns how many there are, the lowest first. */
int arm_shape(Rod rods[MAX_ARM_RODS], const Profile *profile, Point tool, Rgb color);
