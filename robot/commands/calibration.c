#include "robot/commands/calibration.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/file.h"
#include "robot/commands/calibration_joints.h"
#include "robot/commands/calibration_places.h"
#include "robot/plan/reachability.h"
#include "robot/profile/lerobot.h"

static bool adopt(Calibration *calibration)
{
    return profile_read(&calibration->profile, calibration->file, calibration->error);
}

static bool calibrate(Calibration *calibration)
{
    if (calibration->simulator)
        calibration->simulator->is_guided = true;
    if (!arm_connect(calibration->arm, calibration->error) ||
        !calibration_learn_joints(calibration) || !adopt(calibration) ||
        !arm_read(calibration->arm, &(Joints){{0}}, calibration->error) ||
        !calibration_learn_corners(calibration) || !calibration_learn_surroundings(calibration) ||
        !adopt(calibration) || !arm_connect(calibration->arm, calibration->error))
        return false;
    if (!calibration_is_jogged(calibration))
        fputs("The motors are on again: you can let go.\n", stderr);
    if (!calibration->arm->is_output_confirmed && arm_confirm_output(calibration->arm, NULL))
        ini_file_set(calibration->file, "tool", "output_confirmed", "yes");
    return calibration_learn_pieces(calibration);
}

static bool save(Calibration *calibration, const char *path)
{
    NewFile file;

    if (!new_file_open(&file, path, calibration->error))
        return false;
    ini_file_write(calibration->file, file.stream);
    if (!new_file_commit(&file, calibration->error))
        return false;
    if (strcmp(path, "-") != 0)
        fprintf(stderr, "Wrote %s.\n", path);
    return reachability_check_all(&calibration->profile, calibration->error) ||
           error_prefix(calibration->error, "the profile is written, but `check` finds a fault");
}

/* A profile that is written to another folder must still find its URDF. */
static void pin_urdf(Calibration *calibration, const char *profile_path)
{
    char path[PATH_SIZE], whole[PATH_SIZE];

    profile_resolve_path(path, profile_path, ini_file_text(calibration->file, "arm", "urdf"));
    if (realpath(path, whole))
        ini_file_set(calibration->file, "arm", "urdf", "%s", whole);
}

bool calibration_run(const RigOptions *options, const char *lerobot, const char *output,
                     Error *error)
{
    Calibration calibration = {.lerobot = lerobot, .error = error};
    Rig rig = {0};

    if (output && !file_may_replace(output, &profile_file_kind, NULL, 0, error))
        return false;
    calibration.file = ini_file_load(options->profile, error);

    bool done =
        calibration.file && adopt(&calibration) &&
        (!lerobot || (lerobot_import(calibration.file, &calibration.profile, lerobot, error) &&
                      adopt(&calibration)));

    rig.profile = calibration.truth = calibration.profile;
    done = done && rig_open_arm(&rig, options, error);
    if (done) {
        calibration.arm = rig.arm;
        calibration.simulator = rig.simulator;
        rig.arm->profile = &calibration.profile;
    }
    done = done && calibrate(&calibration);
    if (done && output && calibration_has_urdf(&calibration))
        pin_urdf(&calibration, options->profile);
    done = done && save(&calibration, output ? output : options->profile);
    rig_close(&rig);
    ini_file_destroy(calibration.file);
    return done;
}
