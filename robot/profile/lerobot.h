/* The calibration file that LeRobot keeps for a follower arm. */
#pragma once

#include "robot/profile/profile.h"

/* Sets each servo's id, and each joint's sign, offset and limits, in the file that gave `profile`.
 */
bool lerobot_import(IniFile *file, const Profile *profile, const char *path, Error *error);
