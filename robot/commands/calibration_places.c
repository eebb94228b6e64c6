#include "robot/commands/calibration_places.h"

static bool learn_point(Calibration *calibration, const char *request, Point true_point, Point *out)
{
    const Mechanism *mechanism = &calibration->profile.mechanism;
    Joints joints = {{0}};

    if (!calibration_await_placing(calibration, request))
        return false;
    if (calibration->simulator && calibration_is_jogged(calibration) &&
        !arm_move(calibration->arm, true_point, calibration->error))
        return false;
    if (!calibration_is_jogged(calibration) &&
        kinematics_reach(&calibration->truth.mechanism, true_point, &joints) == REACH_OK)
        calibration_guide(calibration, &joints);
    if (!calibration_read_steadily(calibration, &joints))
        return false;
    for (int i = 0; i < mechanism->joint_count; i++)
        joints.at[i] = joint_position(&mechanism->joints[i], joints.at[i]);
    *out = kinematics_forward(mechanism, &joints).point;
    return true;
}

static void store_point(Calibration *calibration, const char *section, const char *key, Point point)
{
    ini_file_set(calibration->file, section, key, "%.1f %.1f %.1f", point.x, point.y, point.z);
}

bool calibration_learn_corners(Calibration *calibration)
{
    static const char *const keys[CORNERS] = {"a1", "h1", "h8", "a8"};
    const Layout *layout = &calibration->truth.layout;
    int last_file = layout->files - 1, last_rank = layout->ranks - 1;
    Square squares[CORNERS] = {0, square_at(last_file, 0), square_at(last_file, last_rank),
                               square_at(0, last_rank)};
    Error error;

    for (;;) {
        for (int corner = 0; corner < CORNERS; corner++) {
            char request[80];
            Point point;

            snprintf(request, sizeof request,
                     "Bring the tool's tip to the centre of %s, touching it",
                     square_name(squares[corner]).text);
            if (!learn_point(calibration, request, layout->corners[corner], &point))
                return false;
            store_point(calibration, "board", keys[corner], point);
        }
        if (profile_read(&calibration->profile, calibration->file, &error))
            return true;
        fprintf(stderr, "%s. Once more.\n", error.message);
    }
}

bool calibration_learn_surroundings(Calibration *calibration)
{
    Point point;

    if (calibration->truth.layout.slot_count > 0) {
        if (!learn_point(calibration,
                         "Touch the table beside the board, where captured pieces will stand",
                         calibration->truth.layout.slots[0], &point))
            return false;
        ini_file_set(calibration->file, "slots", "z_mm", "%.1f", point.z);
    }
    if (!learn_point(calibration,
                     "Bring the tool to where it should rest, high and clear of the board",
                     calibration->truth.rest, &point))
        return false;
    store_point(calibration, "robot", "rest", point);
    return true;
}

static bool learn_length(Calibration *calibration, const char *section, const char *key,
                         const char *what, double present_mm)
{
    char answer[ANSWER_SIZE];
    Error error;

    while (calibration_ask(calibration, answer, "%s, in mm? [%g]", what, present_mm)) {
        if (*answer)
            ini_file_set(calibration->file, section, key, "%s", answer);
        if (profile_read(&calibration->profile, calibration->file, &error))
            return true;
        fprintf(stderr, "%s\n", error.message);
        ini_file_set(calibration->file, section, key, "%g", present_mm);
    }
    return false;
}

bool calibration_learn_pieces(Calibration *calibration)
{
    const Profile *profile = &calibration->profile;

    if (!profile->tool.takes_top &&
        !learn_length(calibration, "tool", "grip_mm",
                      "How far above its base is a piece to be held", profile->tool.grip_mm))
        return false;
    for (PieceType type = PAWN; type < PIECE_TYPES; type++) {
        char key[16], what[32];

        snprintf(key, sizeof key, "%s_mm", piece_type_name(type));
        snprintf(what, sizeof what, "How tall is a %s", piece_type_name(type));
        if (!learn_length(calibration, "pieces", key, what, profile->layout.height_mm[type]))
            return false;
    }
    return learn_length(calibration, "pieces", "diameter_mm", "How wide is the widest base",
                        profile->layout.diameter_mm);
}
