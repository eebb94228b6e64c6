/* The step of a calibration that finds each joint's sign, offset and limits. */
#pragma once

#include "robot/commands/calibration_dialogue.h"

bool calibration_learn_joints(Calibration *calibration);
