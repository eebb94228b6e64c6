/* The dialogue that teaches a profile its joints, corners and heights. */
#pragma once

#include "robot/commands/rig.h"

/* `lerobot` may be NULL, and so may `output`, to replace the profile itself at the end. */
bool calibration_run(const RigOptions *options, const char *lerobot, const char *output,
                     Error *error);
