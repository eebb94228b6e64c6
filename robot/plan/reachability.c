#include "robot/plan/reachability.h"

#include "robot/motion/trajectory.h"
#include "robot/plan/plan.h"

static bool can_move(const Profile *profile, Joints *joints, Point to, Error *error)
{
    Trajectory trajectory;
    ReachStatus reach = trajectory_plan(&trajectory, &profile->mechanism, joints, to);

    if (reach != REACH_OK)
        return profile_explain_reach(profile, to, reach, error);
    *joints = trajectory.last;
    return true;
}

static bool is_nearly_upright(const Mechanism *mechanism, Point grip)
{
    Joints joints;

    return mechanism->kind == MECHANISM_CHAIN && mechanism->tilt == 0 &&
           kinematics_reach(mechanism, grip, &joints) == REACH_OK &&
           fabs(kinematics_forward(mechanism, &joints).tilt) <
               radians_of(MAX_GRIP_LEAN_DEGREES + 0.1);
}

/* A piece that was taken at one tilt and set down at another would fall over. */
static bool can_grip(const Profile *profile, Point surface, Error *error)
{
    const Mechanism *mechanism = &profile->mechanism;
    Joints joints;

    if (hypot(surface.x, surface.y) < profile->base_mm)
        return error_set(error, "it is within the arm's own base");
    for (PieceType type = PAWN; type <= (profile->tool.takes_top ? KING : PAWN); type++) {
        Point grip = point_at_height(surface, surface.z + profile_hang_mm(profile, type));
        ReachStatus reach =
            kinematics_inverse(mechanism, (Pose){grip, mechanism->tilt, 0}, &joints);

        if (reach != REACH_OK && !is_nearly_upright(mechanism, grip))
            return error && profile_explain_reach(profile, grip, reach, error);
    }
    return true;
}

bool reachability_check_spot(const Profile *profile, Spot spot, Error *error)
{
    Point grip = plan_grip_point(profile, spot, PAWN);
    Point aside = profile_jaw_offset(profile);
    Point above = point_at_height(grip, plan_ceiling_mm(profile));
    Joints joints;

    if (!plan_rest_joints(&joints, profile, error))
        return false;
    return (can_grip(profile, layout_point(&profile->layout, spot), error) &&
            can_move(profile, &joints, above, error) && can_move(profile, &joints, grip, error) &&
            (profile->tool.jaw_gap_mm == 0 ||
             (can_move(profile, &joints, point_add(grip, aside), error) &&
              can_move(profile, &joints, point_add(above, aside), error)))) ||
           error_prefix(error, "%s", spot_name(spot).text);
}

/* The least distance between two pieces that lets the tool take one of them. */
static double room_needed_mm(const Profile *profile)
{
    const Layout *layout = &profile->layout;
    double above_grip = fmax(layout->height_mm[KING] - profile_hang_mm(profile, PAWN), 0);

    return (fmax(profile->tool.width_mm, layout->diameter_mm) + layout->diameter_mm) / 2 +
           above_grip * tan(fabs(profile->mechanism.tilt));
}

static bool fingers_fit(const Profile *profile, Point a, Point b)
{
    Point aside = profile_jaw_offset(profile);
    double least =
        fmin(fmin(profile_tool_distance(profile, a, b), profile_tool_distance(profile, b, a)),
             fmin(profile_tool_distance(profile, point_add(a, aside), b),
                  profile_tool_distance(profile, point_add(b, aside), a)));

    return least >= profile->layout.diameter_mm / 2 &&
           point_distance_across(a, b) >= profile->layout.diameter_mm;
}

/*
 * Where `b` is, as seen from `a`. A board's squares are all alike, so a taper in its taught corners
 * is the arm's own error: the step between two squares is taken across the middle of the board.
 */
static Point seen_from(const Layout *layout, Spot a, Spot b)
{
    if (a >= SQUARES || b >= SQUARES)
        return layout_point(layout, b);

    double file = (layout->files - 1) / 2.0, files = (square_file(b) - square_file(a)) / 2.0;
    double rank = (layout->ranks - 1) / 2.0, ranks = (square_rank(b) - square_rank(a)) / 2.0;

    return point_add(layout_point(layout, a),
                     point_subtract(layout_board_point(layout, file + files, rank + ranks),
                                    layout_board_point(layout, file - files, rank - ranks)));
}

bool reachability_check_spacing(const Profile *profile, Error *error)
{
    const Layout *layout = &profile->layout;
    double needed = room_needed_mm(profile);

    for (Spot a = 0; a < SPOTS; a++) {
        if (!layout_has_spot(layout, a))
            continue;

        Point point = layout_point(layout, a);

        if (point_distance_across(point, profile->rest) < needed)
            return error_set(error, "the rest point is over %s", spot_name(a).text);
        for (Spot b = a + 1; b < SPOTS; b++) {
            if (!layout_has_spot(layout, b))
                continue;

            Point other = seen_from(layout, a, b);
            double distance = point_distance_across(point, other);

            if (profile->tool.finger_mm > 0 && !fingers_fit(profile, point, other))
                return error_set(error,
                                 "%s and %s are %.1f mm apart, and the fingers would touch one "
                                 "while taking the other",
                                 spot_name(a).text, spot_name(b).text, distance);
            if (profile->tool.finger_mm == 0 && distance < needed)
                return error_set(error,
                                 "%s and %s are %.1f mm apart, and the tool needs %.1f mm to take "
                                 "a piece without touching the next",
                                 spot_name(a).text, spot_name(b).text, distance, needed);
        }
    }
    return true;
}

bool reachability_check_all(const Profile *profile, Error *error)
{
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (layout_has_spot(&profile->layout, spot) &&
            !reachability_check_spot(profile, spot, error))
            return false;
    }
    return reachability_check_spacing(profile, error);
}

bool reachability_check_jaws(const Profile *profile, Error *error)
{
    return !profile->is_so101 || profile->tool.takes_top || profile->tool.finger_mm > 0 ||
           error_set(error, "only one of the SO-101's jaws moves, and without finger_mm the other "
                            "would strike each piece; fit the printed fingers, and write a new "
                            "profile with 'torres-robot start'");
}

/* ---- The largest board */

static bool board_fits(const Profile *profile, BoardFit fit, int files, int ranks)
{
    double ceiling = plan_ceiling_mm(profile);
    Joints joints;

    for (int i = 0; i < files * ranks; i++) {
        int file = i % files, rank = i / files;
        Point offset = {file - (files - 1) / 2.0, rank - (ranks - 1) / 2.0, 0};
        Point surface = point_add(fit.centre, point_scale(offset, fit.square_mm));

        if (!can_grip(profile, surface, NULL) ||
            kinematics_reach(&profile->mechanism, point_at_height(surface, ceiling), &joints) !=
                REACH_OK)
            return false;
    }
    return true;
}

/* A gantry's board goes in the middle of its travel; an arm's is tried at every distance. */
static bool find_place(const Profile *profile, BoardFit *fit, int files, int ranks)
{
    enum { FARTHEST_HALF_MM = 4000 };
    const Joint *joints = profile->mechanism.joints;

    fit->centre = (Point){0, 0, profile->layout.corners[CORNER_A1].z};
    if (profile->mechanism.kind == MECHANISM_GANTRY) {
        fit->centre.x = (joints[0].low + joints[0].high) / 2;
        fit->centre.y = (joints[1].low + joints[1].high) / 2;
        return board_fits(profile, *fit, files, ranks);
    }
    for (int nearest = 0; nearest < FARTHEST_HALF_MM;
         nearest += profile->mechanism.kind == MECHANISM_CHAIN ? 8 : 1) {
        fit->centre.y = nearest / 2.0 + fit->square_mm * (ranks - 1) / 2;
        if (board_fits(profile, *fit, files, ranks))
            return true;
    }
    return false;
}

BoardFit reachability_largest_board(const Profile *profile, int files, int ranks)
{
    BoardFit best = {0};

    for (int tenths = 0, step = 4096; step > 0; step /= 2) {
        BoardFit fit = {.square_mm = (tenths + step) / 10.0};

        if (find_place(profile, &fit, files, ranks)) {
            best = fit;
            tenths += step;
        }
    }
    return best;
}
