#include "robot/commands/common.h"

bool command_load_profile(const Call *call, Profile *out, const char *path, Error *error)
{
    if (!path)
        command_usage_error(call,
                            "--profile FILE is needed; robot/profiles has three to start from");
    return profile_load(out, path, error);
}
