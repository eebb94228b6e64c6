#include "robot/profile/lerobot.h"

#include <cjson/cJSON.h>
#include <stdlib.h>

#include "robot/wire/feetech.h"

enum { MAX_BYTES = 1 << 16 };

/* False unless it is a number from 0 to `most`. */
static bool read_field(const cJSON *motor, const char *name, int most, int *out)
{
    const cJSON *field = cJSON_GetObjectItemCaseSensitive(motor, name);

    *out = cJSON_IsNumber(field) ? field->valueint : -1;
    return *out >= 0 && *out <= most;
}

/*
 * LeRobot stores its homing offset in the servo, so readings need no correction for it. Its zero
 * is the middle of the range that was recorded, as in the makers' URDF.
 */
static bool import_motor(IniFile *file, const Profile *profile, const cJSON *motors, int index,
                         Error *error)
{
    static const char *const so101_names[] = {"shoulder_pan", "shoulder_lift", "elbow_flex",
                                              "wrist_flex",   "wrist_roll",    "gripper"};
    const char *section = profile_joint_name(profile, index);
    const char *name = profile->is_so101 ? so101_names[index] : section;
    const cJSON *motor = cJSON_GetObjectItemCaseSensitive(motors, name);
    int id = 0, is_reversed = 0, low = 0, high = 0;

    if (!read_field(motor, "id", FEETECH_BROADCAST - 1, &id) ||
        !read_field(motor, "drive_mode", 1, &is_reversed) ||
        !read_field(motor, "range_min", FEETECH_COUNTS - 1, &low) ||
        !read_field(motor, "range_max", FEETECH_COUNTS - 1, &high) || low >= high)
        return error_set(error, "%s needs a sound id, drive_mode, range_min and range_max", name);
    if (index == profile->mechanism.joint_count) {
        ini_file_set(file, "tool", "id", "%d", id);
        return true;
    }

    const Joint *joint = &profile->mechanism.joints[index];
    double half = (high - low) / 2.0 / fabs(joint->scale);

    ini_file_set(file, section, "id", "%d", id);
    ini_file_set(file, section, "sign", "%d", is_reversed ? -1 : 1);
    ini_file_set(file, section, "offset", "%g", (low + high) / 2.0);
    ini_file_set(file, section, "min", "%g",
                 ceil(10 * profile_joint_units(profile, index, fmax(joint->low, -half)) - 1e-6) /
                     10);
    ini_file_set(file, section, "max", "%g",
                 floor(10 * profile_joint_units(profile, index, fmin(joint->high, half)) + 1e-6) /
                     10);
    return true;
}

bool lerobot_import(IniFile *file, const Profile *profile, const char *path, Error *error)
{
    size_t size = 0;

    if (profile->protocol != PROTOCOL_FEETECH)
        return error_set(error, "LeRobot's calibration is for an arm with Feetech servos");

    char *text = (char *)file_read_all(path, MAX_BYTES, &size, error);

    if (!text)
        return false;

    cJSON *motors = cJSON_Parse(text);
    bool sound = cJSON_IsObject(motors) || error_set(error, "this is not a JSON object in UTF-8");

    for (int i = 0; sound && i <= profile->mechanism.joint_count; i++)
        sound = import_motor(file, profile, motors, i, error);
    cJSON_Delete(motors);
    free(text);
    return sound || error_prefix(error, "%s", file_name(path));
}
