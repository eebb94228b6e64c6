#include "robot/plan/plan.h"

#include <assert.h>

#include "robot/motion/trajectory.h"

enum { PATH_SEGMENTS = 12 };

static const Transfer no_transfer = {NO_PIECE, NO_SPOT, NO_SPOT};

typedef struct Planner {
    const Profile *profile;
    Plan *plan;
    Arrangement table; /* As it will be after the steps so far. */
    Point here;
    Transfer transfer;
} Planner;

static double tallest_mm(const Layout *layout)
{
    double tallest = 0;

    for (PieceType type = PAWN; type < PIECE_TYPES; type++)
        tallest = fmax(tallest, layout->height_mm[type]);
    return tallest;
}

static double highest_surface_mm(const Layout *layout)
{
    double highest = layout->slot_count ? layout->slots[0].z : -INFINITY;

    for (int corner = 0; corner < CORNERS; corner++)
        highest = fmax(highest, layout->corners[corner].z);
    return highest;
}

double plan_lowest_surface_mm(const Layout *layout)
{
    double lowest = layout->slot_count ? layout->slots[0].z : INFINITY;

    for (int corner = 0; corner < CORNERS; corner++)
        lowest = fmin(lowest, layout->corners[corner].z);
    return lowest;
}

double plan_ceiling_mm(const Profile *profile)
{
    double tallest = tallest_mm(&profile->layout);

    return highest_surface_mm(&profile->layout) + tallest + profile->clearance_mm +
           (profile->tool.takes_top ? tallest : profile->tool.grip_mm);
}

Point plan_grip_point(const Profile *profile, Spot spot, PieceType type)
{
    Point point = layout_point(&profile->layout, spot);

    return point_at_height(point, point.z + profile_hang_mm(profile, type));
}

/* ---- Clearance */

static double distance_to_segment(Point point, Point from, Point to)
{
    Point along = point_subtract(to, from), aside = point_subtract(point, from);
    double length_squared = along.x * along.x + along.y * along.y + 1e-9;
    double share = (aside.x * along.x + aside.y * along.y) / length_squared;

    return point_distance_across(point, point_between(from, to, fmax(0, fmin(share, 1))));
}

/* As seen from above, from a point to the ground that the tool may cover on its way. */
static double distance_to_way(const Profile *profile, const Point *way, Point point)
{
    Point from = way[0], to = way[PATH_SEGMENTS];
    double least = INFINITY;

    /* A line of G-code that loses one axis sends the head along an edge of this box instead. */
    if (profile->protocol == PROTOCOL_GRBL)
        return hypot(fmax(0, fmax(fmin(from.x, to.x) - point.x, point.x - fmax(from.x, to.x))),
                     fmax(0, fmax(fmin(from.y, to.y) - point.y, point.y - fmax(from.y, to.y))));
    for (int i = 0; i < PATH_SEGMENTS; i++)
        least = fmin(least, distance_to_segment(point, way[i], way[i + 1]));
    return least;
}

/* The least height of the tool point that clears every piece between here and there. */
static double travel_height(const Planner *planner, Point to)
{
    const Profile *profile = planner->profile;
    const Layout *layout = &profile->layout;
    ToolPath path = tool_path_between(&profile->mechanism, planner->here, to);
    Point way[PATH_SEGMENTS + 1];
    double top = highest_surface_mm(layout);
    double margin_mm = (fmax(profile->tool.width_mm, layout->diameter_mm) + layout->diameter_mm +
                        profile->clearance_mm) /
                           2 +
                       profile->tool.jaw_gap_mm +
                       tallest_mm(layout) * tan(profile->mechanism.max_tilt);

    for (int i = 0; i <= PATH_SEGMENTS; i++)
        way[i] = tool_path_point(&path, (double)i / PATH_SEGMENTS);
    for (Spot spot = 0; spot < SPOTS; spot++) {
        if (planner->table.on[spot] == NO_PIECE)
            continue;

        Point base = layout_point(layout, spot);
        double piece_top = base.z + layout->height_mm[piece_type(planner->table.on[spot])];

        if (piece_top > top && distance_to_way(profile, way, base) < margin_mm)
            top = piece_top;
    }
    if (planner->table.held != NO_PIECE)
        top += profile_hang_mm(profile, piece_type(planner->table.held));
    return top + profile->clearance_mm;
}

/* ---- Steps */

static void add_step(Planner *planner, StepKind kind)
{
    assert(planner->plan->count < MAX_STEPS);
    planner->plan->steps[planner->plan->count++] =
        (Step){kind, planner->here, planner->transfer, 0};
}

static void move_to_point(Planner *planner, Point point)
{
    if (point_distance(planner->here, point) < 0.05)
        return;
    planner->here = point;
    add_step(planner, STEP_MOVE);
}

/* Straight up, across above the pieces, and straight down. */
static void travel(Planner *planner, Point to)
{
    double height = travel_height(planner, to);

    if (planner->here.z < height)
        move_to_point(planner, point_at_height(planner->here, height));
    move_to_point(planner, point_at_height(to, fmax(height, to.z)));
    move_to_point(planner, to);
}

/* A fixed jaw comes down beside the piece and then up to it, and backs away before it rises. */
static void carry(Planner *planner, Transfer transfer)
{
    PieceType type = piece_type(transfer.piece);
    Point aside = profile_jaw_offset(planner->profile),
          to = plan_grip_point(planner->profile, transfer.to, type);

    planner->transfer = transfer;
    if (planner->table.held == NO_PIECE) {
        Point from = plan_grip_point(planner->profile, transfer.from, type);

        travel(planner, point_add(from, aside));
        move_to_point(planner, from);
        add_step(planner, STEP_CLOSE);
        arrangement_lift(&planner->table, transfer);
    }
    travel(planner, to);
    add_step(planner, STEP_OPEN);
    arrangement_set_down(&planner->table, transfer);
    move_to_point(planner, point_add(to, aside));
    planner->transfer = no_transfer;
}

static void ask(Planner *planner, Transfer transfer)
{
    travel(planner, planner->profile->rest);
    planner->transfer = transfer;
    add_step(planner, STEP_ASK);
    arrangement_lift(&planner->table, transfer);
    arrangement_set_down(&planner->table, transfer);
    planner->transfer = no_transfer;
}

/* An arm that is parked or has sagged cannot rise straight, so it unfolds towards its rest. */
static bool plan_departure(Planner *planner, const Joints *start, Error *error)
{
    const Profile *profile = planner->profile;
    Point here = planner->here;
    double ceiling = plan_ceiling_mm(profile);
    Trajectory rise;

    if (trajectory_plan(&rise, &profile->mechanism, start,
                        point_at_height(here, fmax(here.z, ceiling))) == REACH_OK &&
        rise.follows_path)
        return true;
    for (Spot spot = 0; spot < SPOTS && here.z < ceiling; spot++) {
        if (layout_has_spot(&profile->layout, spot) &&
            point_distance_across(layout_point(&profile->layout, spot), here) <
                layout_square_mm(&profile->layout))
            return error_set(error,
                             "the tool is down by %s and cannot rise straight from there; switch "
                             "the motors off and turn it clear of the pieces, or use jog",
                             spot_name(spot).text);
    }
    planner->here = profile->rest;
    add_step(planner, STEP_MOVE);
    return true;
}

bool plan_make(Plan *out, const Profile *profile, const Joints *start,
               const Arrangement *arrangement, const Mailbox *goal, Error *error)
{
    Planner planner = {profile, out, *arrangement,
                       kinematics_forward(&profile->mechanism, start).point, no_transfer};
    Transfer transfer;
    int faulty = 0;

    out->count = 0;
    if (arrangement->held == NO_PIECE)
        add_step(&planner, STEP_OPEN);
    if (!plan_departure(&planner, start, error))
        return false;
    while (arrangement_next_transfer(&planner.table, &profile->layout, goal, &transfer)) {
        if (transfer_needs_person(transfer))
            ask(&planner, transfer);
        else
            carry(&planner, transfer);
    }
    travel(&planner, profile->rest);
    if (plan_check(out, profile, start, &faulty, error))
        return true;
    transfer = out->steps[faulty].transfer;
    if (transfer.piece != NO_PIECE)
        error_prefix(error, "cannot carry the %s from %s to %s",
                     piece_description(transfer.piece).text, spot_name(transfer.from).text,
                     spot_name(transfer.to).text);
    return false;
}

bool plan_make_return(Plan *out, const Profile *profile, const Joints *start, Error *error)
{
    Planner planner = {.profile = profile,
                       .plan = out,
                       .here = kinematics_forward(&profile->mechanism, start).point,
                       .transfer = no_transfer};
    double ceiling = plan_ceiling_mm(profile);

    out->count = 0;
    if (!plan_departure(&planner, start, error))
        return false;
    if (out->count == 0) {
        move_to_point(&planner, point_at_height(planner.here, fmax(planner.here.z, ceiling)));
        move_to_point(&planner, point_at_height(profile->rest, fmax(profile->rest.z, ceiling)));
        move_to_point(&planner, profile->rest);
    }
    return plan_check(out, profile, start, NULL, error);
}

static bool check_move(Trajectory *trajectory, const Profile *profile, const Joints *from, Point to,
                       Error *error)
{
    ReachStatus reach = trajectory_plan(trajectory, &profile->mechanism, from, to);

    if (reach != REACH_OK)
        return profile_explain_reach(profile, to, reach, error);
    return to.z >= plan_lowest_surface_mm(&profile->layout) ||
           error_set(error, "(%.1f, %.1f, %.1f) cm is below the table", to.x / 10, to.y / 10,
                     to.z / 10);
}

/* A piece that was taken at one tilt and set down at another would fall over. */
static bool check_grip(const Profile *profile, const Joints *joints, const Step *step, Error *error)
{
    const Mechanism *mechanism = &profile->mechanism;
    Pose pose = kinematics_forward(mechanism, joints);

    return step->kind == STEP_ASK || step->transfer.piece == NO_PIECE ||
           fabs(pose.tilt - mechanism->tilt) < radians_of(MAX_GRIP_LEAN_DEGREES + 0.1) ||
           profile_explain_reach(profile, pose.point, REACH_LEANS, error);
}

bool plan_check(Plan *plan, const Profile *profile, const Joints *start, int *faulty, Error *error)
{
    Joints joints = *start;

    plan->duration_ms = 0;
    for (int i = 0; i < plan->count; i++) {
        const Step *step = &plan->steps[i];
        Trajectory trajectory = {.ticks = 0};

        if (step->kind == STEP_OPEN || step->kind == STEP_CLOSE)
            plan->duration_ms += profile->tool.time_ms;
        if (step->kind == STEP_MOVE ? !check_move(&trajectory, profile, &joints, step->point, error)
                                    : !check_grip(profile, &joints, step, error)) {
            if (faulty)
                *faulty = i;
            return false;
        }
        if (step->kind != STEP_MOVE)
            continue;
        plan->duration_ms += trajectory.ticks * TICK_MS;
        joints = trajectory.last;
    }
    return true;
}

bool plan_rest_joints(Joints *out, const Profile *profile, Error *error)
{
    ReachStatus reach = kinematics_reach(&profile->mechanism, profile->rest, out);

    if (reach == REACH_OK)
        return true;
    profile_explain_reach(profile, profile->rest, reach, error);
    return error_prefix(error, "rest");
}

int64_t plan_longest_transfer_ms(const Profile *profile)
{
    enum { SETTLING_MS = 120 }; /* After each step. */
    const Layout *layout = &profile->layout;
    int last_file = layout->files - 1, last_rank = layout->ranks - 1;
    int64_t longest_ms = 0;
    Position start;
    Joints rest;
    Plan plan;

    if (!profile_position(&start, profile, NULL, NULL) || !plan_rest_joints(&rest, profile, NULL))
        return 0;
    for (int corner = 0; corner < CORNERS; corner++) {
        Square from = square_at(corner % 2 * last_file, corner / 2 * last_rank);
        Square to = square_at(last_file - square_file(from), last_rank - square_rank(from));
        Mailbox goal = mailbox_of(&start);
        Arrangement table;

        arrangement_init(&table, layout, &start);
        goal.on[to] = goal.on[from];
        goal.on[from] = table.on[to] = NO_PIECE;
        if (plan_make(&plan, profile, &rest, &table, &goal, NULL))
            longest_ms =
                int64_max(longest_ms, plan.duration_ms + (int64_t)plan.count * SETTLING_MS);
    }
    return longest_ms;
}
