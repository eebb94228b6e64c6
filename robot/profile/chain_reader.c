#include "robot/profile/chain_reader.h"

#include <string.h>

#include "board/base/bsd.h"

/* The zero pose of the SO-101's URDF, whose upper arm leans and whose tool is off the roll axis. */
static void use_so101(Chain *chain, IniFile *file)
{
    const Point left = {-1, 0, 0}, wrist = {0, 193.3, 234.37};
    double tool_mm = ini_file_real(file, "arm", "tool_mm", 0, 1000);
    double aside_mm = ini_file_real_or(file, "arm", "tool_aside_mm", -50, 50, 7.9);

    *chain = (Chain){.count = 5,
                     .joints = {{.axis = {0, 0, -1}},
                                {.axis = left, .pivot = {0, 30.4, 116.6}},
                                {.axis = left, .pivot = {0, 58.4, 229.2}},
                                {.axis = left, .pivot = wrist},
                                {.axis = {0, -1, 0}, .pivot = wrist}},
                     .tool = {point_add(wrist, (Point){0, tool_mm, -aside_mm}),
                              {0, 1, 0},
                              {-0.04866, 0, -0.99882}}};
}

static Point read_axis(IniFile *file, const char *key, const Transform *link)
{
    int choice = ini_file_choice(file, "arm", key, "x y z -x -y -z");
    Point axes[] = {link->x, link->y, link->z};

    return point_scale(axes[choice % 3], choice < 3 ? 1 : -1);
}

/* Most files have the arm face along x, and some along another axis. */
static void face_forward(UrdfChain *urdf, IniFile *file)
{
    int quarters =
        ini_file_has(file, "arm", "front") ? ini_file_choice(file, "arm", "front", "x -y -x y") : 0;
    Transform turn = transform_rotation((Point){0, 0, 1}, (Point){0, 0, 0}, quarters * M_PI / 2);

    for (int i = 0; i < urdf->count; i++) {
        urdf->joints[i].axis = transform_direction(&turn, urdf->joints[i].axis);
        urdf->joints[i].pivot = transform_point(&turn, urdf->joints[i].pivot);
    }
    urdf->tool = transform_compose(&turn, urdf->tool);
}

static void use_urdf(Profile *profile, IniFile *file)
{
    const char *tool_link = ini_file_text(file, "arm", "tool_link");
    const char *name = ini_file_text(file, "arm", "urdf");
    Chain *chain = &profile->mechanism.chain;
    char path[PATH_SIZE];
    UrdfChain urdf;
    Error error;

    if (!ini_file_is_sound(file, NULL))
        return;
    profile_resolve_path(path, ini_file_name(file), name);
    if (!urdf_load(&urdf, path, tool_link, &error)) {
        ini_file_refuse(file, "%s", error.message);
        return;
    }
    face_forward(&urdf, file);
    chain->count = urdf.count;
    for (int i = 0; i < urdf.count; i++) {
        chain->joints[i] = urdf.joints[i];
        profile->mechanism.joints[i] = (Joint){
            .low = urdf.joints[i].low, .high = urdf.joints[i].high, .speed = urdf.speeds[i]};
        strlcpy(profile->joint_names[i], urdf.names[i], URDF_NAME_SIZE);
    }
    chain->tool.direction = ini_file_has(file, "arm", "tool_axis")
                                ? read_axis(file, "tool_axis", &urdf.tool)
                                : urdf.tool.z;
    chain->tool.point = point_add(
        urdf.tool.shift, point_scale(chain->tool.direction,
                                     ini_file_real_or(file, "arm", "tool_mm", -1000, 1000, 0)));
    if (ini_file_has(file, "arm", "jaw_axis"))
        chain->tool.jaw = read_axis(file, "jaw_axis", &urdf.tool);
    if (fabs(point_dot(chain->tool.jaw, chain->tool.direction)) > 0.5)
        ini_file_refuse(file, "it must be at a right angle to tool_axis");
}

void chain_reader_start(Profile *profile, IniFile *file)
{
    Mechanism *mechanism = &profile->mechanism;
    double most = ini_file_real_or(file, "arm", "max_tilt", 0, 60, 35);

    mechanism->approach_speed = ini_file_real_or(file, "arm", "approach_speed", 1, 1000, 0);
    mechanism->max_tilt = radians_of(most);
    mechanism->tilt = radians_of(ini_file_real_or(file, "arm", "tilt", -most, most, 0));
    if (profile->is_so101)
        use_so101(&mechanism->chain, file);
    else
        use_urdf(profile, file);
    mechanism->joint_count = mechanism->chain.count;
    if (mechanism->joint_count > 0)
        chain_classify(&mechanism->chain);
}

/* There is most room along the board's diagonals. It takes the one that needs the least roll. */
static Point choose_jaw_heading(const Chain *chain, const Layout *layout)
{
    Point jaw = chain_forward(chain, chain->home).jaw, best = {0, 0, 0};
    double best_score = -INFINITY;

    for (int i = 0; i < CORNERS; i++) {
        Point way = point_at_height(
            point_subtract(layout_board_point(layout, i % 2 ? 1 : -1, i < 2 ? 1 : -1),
                           layout->corners[CORNER_A1]),
            0);
        Point heading = point_scale(way, 1 / sqrt(point_dot(way, way)));

        /* Of two that are about as good, always the same, whatever a calibration changes. */
        double score = point_dot(heading, jaw) + 0.2 * point_cross(jaw, heading).z;

        if (score > best_score) {
            best_score = score;
            best = heading;
        }
    }
    return best;
}

void chain_reader_finish(Profile *profile)
{
    Mechanism *mechanism = &profile->mechanism;
    Chain *chain = &mechanism->chain;
    const Point *corners = profile->layout.corners;
    Point points[] = {point_between(corners[CORNER_A1], corners[CORNER_H8], 0.5),
                      corners[0],
                      corners[1],
                      corners[2],
                      corners[3],
                      profile->rest};

    for (int i = 0; i < chain->count; i++) {
        chain->joints[i].low = mechanism->joints[i].low;
        chain->joints[i].high = mechanism->joints[i].high;
    }
    for (int i = 0; i <= CORNERS; i++)
        points[i].z += profile_hang_mm(profile, PAWN);
    chain_choose_home(chain, points, LENGTH(points), mechanism->tilt);
    if (profile->tool.finger_mm > 0)
        chain->jaw_heading = choose_jaw_heading(chain, &profile->layout);
}
