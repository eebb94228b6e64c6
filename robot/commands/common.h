/* What the commands that need only a profile share. */
#pragma once

#include "board/base/command.h"
#include "robot/profile/profile.h"

#define PROFILE_OPTION(path) \
    OPTION_TEXT("profile", "FILE", path, "the arm and its table (required)")

/* Exits with a usage error if there is no path. */
bool command_load_profile(const Call *call, Profile *out, const char *path, Error *error);
