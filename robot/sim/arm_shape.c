#include "robot/sim/arm_shape.h"

#include "robot/game/board_coordinates.h"
#include "robot/plan/plan.h"

/* Every jointed arm is drawn with links of about the SO-101's size. */
#define LINK_MM 135.0
#define LINK_RADIUS_MM 20.0
#define SHOULDER_MM 120.0
#define WRIST_MM 140.0 /* Above the tool point. */
#define BEAM_RADIUS_MM 15.0

static Rod rod_between(const Layout *layout, Point from, Point to, double radius_mm, Rgb color)
{
    double square_mm = layout_square_mm(layout), surface = layout->corners[CORNER_A1].z;

    return (Rod){{board_coordinates(layout, from), board_coordinates(layout, to)},
                 {(float)((from.z - surface) / square_mm), (float)((to.z - surface) / square_mm)},
                 (float)(radius_mm / square_mm),
                 color};
}

/* The beam spans the whole of x, and the head hangs from it. */
static int gantry_shape(Rod *rods, const Profile *profile, Point tool, Rgb color)
{
    const Joint *axes = profile->mechanism.joints;
    Point left = {axes[0].low - 50, tool.y, axes[2].high + 2 * BEAM_RADIUS_MM};
    Point right = {axes[0].high + 50, left.y, left.z};

    rods[0] = rod_between(&profile->layout, tool, point_at_height(tool, left.z),
                          profile->tool.width_mm / 2, color);
    rods[1] = rod_between(&profile->layout, left, right, BEAM_RADIUS_MM, color);
    return 2;
}

int arm_shape(Rod rods[MAX_ARM_RODS], const Profile *profile, Point tool, Rgb color)
{
    const Layout *layout = &profile->layout;

    if (profile->mechanism.kind == MECHANISM_GANTRY)
        return gantry_shape(rods, profile, tool, color);

    Point foot = {0, 0, plan_lowest_surface_mm(layout)}, shoulder = {0, 0, SHOULDER_MM};
    Point wrist = point_at_height(tool, tool.z + WRIST_MM);
    Point elbow = point_between(shoulder, wrist, 0.5);

    elbow.z += sqrt(fmax(LINK_MM * LINK_MM - pow(point_distance(shoulder, elbow), 2), 0));
    rods[0] = rod_between(layout, foot, shoulder, LINK_RADIUS_MM, color);
    rods[1] = rod_between(layout, tool, wrist, profile->tool.width_mm / 2, color);
    rods[2] = rod_between(layout, shoulder, elbow, LINK_RADIUS_MM, color);
    rods[3] = rod_between(layout, elbow, wrist, LINK_RADIUS_MM, color);
    return 4;
}
