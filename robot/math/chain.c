#include "robot/math/chain.h"

#include <string.h>

#include "robot/math/transform.h"

enum { ROWS = 6, MAX_ITERATIONS = 60 };

#define LEVER_MM 100.0 /* Makes a radian comparable with a length. */
#define MAX_STEP 0.35  /* Radians in one iteration, which keeps to the branch that it began on. */
#define EXACT_MM 1e-7
#define ARRIVED_MM 0.005

/* The axes and the tool, as the joints have moved them. */
typedef struct Posture {
    Point axes[CHAIN_MAX_JOINTS], pivots[CHAIN_MAX_JOINTS];
    ChainTool tool;
} Posture;

static Posture posture_of(const Chain *chain, const double *joints)
{
    Transform moved = transform_identity();
    Posture posture;

    for (int i = 0; i < chain->count; i++) {
        const ChainJoint *joint = &chain->joints[i];

        posture.axes[i] = transform_direction(&moved, joint->axis);
        posture.pivots[i] = transform_point(&moved, joint->pivot);
        if (joint->slides)
            moved.shift = point_add(moved.shift, point_scale(posture.axes[i], joints[i]));
        else
            moved =
                transform_compose(&moved, transform_rotation(joint->axis, joint->pivot, joints[i]));
    }
    posture.tool = (ChainTool){transform_point(&moved, chain->tool.point),
                               transform_direction(&moved, chain->tool.direction),
                               transform_direction(&moved, chain->tool.jaw)};
    return posture;
}

ChainTool chain_forward(const Chain *chain, const double *joints)
{
    return posture_of(chain, joints).tool;
}

static Point outwards(Point point)
{
    double radius = hypot(point.x, point.y);

    return radius > 0 ? (Point){point.x / radius, point.y / radius, 0} : (Point){0, 1, 0};
}

Point chain_tilted_direction(Point point, double tilt, double side_tilt)
{
    Point out = outwards(point);
    double along = sin(tilt) * cos(side_tilt), across = sin(side_tilt);

    return (Point){out.x * along + out.y * across, out.y * along - out.x * across,
                   -cos(tilt) * cos(side_tilt)};
}

void chain_measure_tilt(const ChainTool *tool, double *tilt, double *side_tilt)
{
    Point out = outwards(tool->point), direction = tool->direction;

    *tilt = atan2(point_dot(direction, out), -direction.z);
    *side_tilt = asin(fmax(-1, fmin(direction.x * out.y - direction.y * out.x, 1)));
}

/* ---- Levenberg-Marquardt */

typedef struct Solver {
    const Chain *chain;
    Point point, direction;
    bool is_limited; /* Then it also turns the roll joint to the jaw's heading. */
    double *joints;
} Solver;

static double clamp_to(const ChainJoint *joint, double position)
{
    return fmax(joint->low, fmin(position, joint->high));
}

/* Gaussian elimination, of a positive definite matrix whose last column is the right-hand side. */
static void solve_linear(double matrix[ROWS][ROWS + 1], double *out)
{
    for (int pivot = 0; pivot < ROWS; pivot++) {
        for (int row = pivot + 1; row < ROWS; row++) {
            double factor = matrix[row][pivot] / matrix[pivot][pivot];

            for (int column = pivot; column <= ROWS; column++)
                matrix[row][column] -= factor * matrix[pivot][column];
        }
    }
    for (int row = ROWS - 1; row >= 0; row--) {
        out[row] = matrix[row][ROWS];
        for (int column = row + 1; column < ROWS; column++)
            out[row] -= matrix[row][column] * out[column];
        out[row] /= matrix[row][row];
    }
}

static void stack(double *out, Point top, Point bottom)
{
    memcpy(out, (double[ROWS]){top.x, top.y, top.z, bottom.x, bottom.y, bottom.z},
           ROWS * sizeof *out);
}

/* The least change of the joints that the Jacobian's columns say would cancel the error. */
static void damped_step(int count, double columns[][ROWS], const double *error, double damping,
                        double *step)
{
    double matrix[ROWS][ROWS + 1] = {{0}}, weights[ROWS];

    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < count; i++) {
            for (int column = 0; column < ROWS; column++)
                matrix[row][column] += columns[i][row] * columns[i][column];
        }
        matrix[row][row] += damping;
        matrix[row][ROWS] = error[row];
    }
    solve_linear(matrix, weights);
    for (int i = 0; i < count; i++) {
        step[i] = 0;
        for (int row = 0; row < ROWS; row++)
            step[i] += columns[i][row] * weights[row];
    }
}

/* The turn about the roll axis that brings the jaw into the upright plane of its heading. */
static double roll_to_heading(const Chain *chain, const Posture *posture)
{
    Point axis = posture->axes[chain->roll], jaw = posture->tool.jaw, wanted = chain->jaw_heading;

    if (point_dot(wanted, wanted) == 0 || fabs(axis.z) < 0.5)
        return 0;
    wanted.z = -point_dot(wanted, axis) / axis.z;
    return atan2(point_dot(point_cross(jaw, wanted), axis), point_dot(jaw, wanted));
}

static void turn_roll(const Chain *chain, const Posture *posture, double *roll)
{
    const ChainJoint *joint = &chain->joints[chain->roll];
    double home = chain->home[chain->roll];

    *roll =
        clamp_to(joint, home + remainder(*roll + roll_to_heading(chain, posture) - home, 2 * M_PI));
}

/* Returns the size of the error before the step. `weight_mm` is what a radian of direction counts.
 */
static double iterate_once(const Solver *solver, double weight_mm)
{
    const Chain *chain = solver->chain;
    double *joints = solver->joints;
    Posture posture = posture_of(chain, joints);
    double columns[CHAIN_MAX_JOINTS][ROWS] = {{0}}, error[ROWS], step[CHAIN_MAX_JOINTS];
    double squared = 0, largest = MAX_STEP;

    stack(error, point_subtract(solver->point, posture.tool.point),
          point_scale(point_subtract(solver->direction, posture.tool.direction), weight_mm));
    for (int row = 0; row < ROWS; row++)
        squared += error[row] * error[row];
    for (int i = 0; i < chain->count; i++) {
        Point axis = posture.axes[i];

        if (chain->joints[i].slides)
            stack(columns[i], point_scale(axis, LEVER_MM), (Point){0, 0, 0});
        else if (i != chain->roll)
            stack(columns[i],
                  point_cross(axis, point_subtract(posture.tool.point, posture.pivots[i])),
                  point_scale(point_cross(axis, posture.tool.direction), weight_mm));
    }

    /* A joint that pushes against its limit is left out, and the others make up for it. */
    for (bool is_blocked = true; is_blocked;) {
        damped_step(chain->count, columns, error, squared / 2 + 1e-3, step);
        is_blocked = false;
        for (int i = 0; solver->is_limited && i < chain->count; i++) {
            if ((step[i] > 0 && joints[i] >= chain->joints[i].high) ||
                (step[i] < 0 && joints[i] <= chain->joints[i].low)) {
                memset(columns[i], 0, sizeof columns[i]);
                is_blocked = true;
            }
        }
    }
    for (int i = 0; i < chain->count; i++)
        largest = fmax(largest, fabs(step[i]));
    for (int i = 0; i < chain->count; i++) {
        joints[i] += step[i] * MAX_STEP / largest * (chain->joints[i].slides ? LEVER_MM : 1);
        if (solver->is_limited)
            joints[i] = clamp_to(&chain->joints[i], joints[i]);
    }
    if (solver->is_limited && chain->roll != NO_JOINT)
        turn_roll(chain, &posture, &joints[chain->roll]);
    return sqrt(squared);
}

/* Until the error is gone, or stays. Returns its size. */
static double iterate(const Solver *solver, double weight_mm)
{
    double error = INFINITY;

    for (int i = 0; i < MAX_ITERATIONS; i++) {
        double before = error;

        error = iterate_once(solver, weight_mm);
        if (!(error > EXACT_MM) || fabs(before - error) < error * 1e-4)
            break;
    }
    return error;
}

/* Where the direction cannot be had, it then counts for little, so that the point still is. */
static bool run_solver(const Solver *solver, bool may_lean)
{
    double error = iterate(solver, LEVER_MM);

    if (error > EXACT_MM && (may_lean || error < LEVER_MM / 10))
        iterate(solver, 0.5);
    return point_distance(chain_forward(solver->chain, solver->joints).point, solver->point) <
           ARRIVED_MM;
}

bool chain_project(const Chain *chain, Point point, Point direction, double *joints)
{
    return run_solver(&(Solver){chain, point, direction, false, joints}, true);
}

bool chain_solve(const Chain *chain, Point point, Point direction, bool may_lean, double *joints)
{
    memcpy(joints, chain->home, sizeof chain->home);
    if (chain->base != NO_JOINT) {
        const ChainJoint *base = &chain->joints[chain->base];
        Point from = chain_forward(chain, joints).point;
        double turn = atan2(from.x, from.y) - atan2(point.x, point.y);

        joints[chain->base] = clamp_to(base, joints[chain->base] + turn * base->axis.z);
    }
    return run_solver(&(Solver){chain, point, direction, true, joints}, may_lean);
}

/* ---- Setting a chain up */

static bool is_parallel(Point a, Point b)
{
    return fabs(point_dot(a, b)) > 0.9999;
}

void chain_classify(Chain *chain)
{
    const double near_axis_mm = 25;
    const Point up = {0, 0, 1};
    const ChainJoint *joints = chain->joints;
    int first = 0, last = chain->count - 1;

    while (first < last && joints[first].slides && is_parallel(joints[first].axis, up))
        first++;
    while (last > first && joints[last].slides)
        last--;

    Point aside =
        point_cross(point_subtract(chain->tool.point, joints[last].pivot), joints[last].axis);
    bool rolls = chain->count > CHAIN_MIN_JOINTS && !joints[last].slides &&
                 is_parallel(joints[last].axis, chain->tool.direction) &&
                 sqrt(point_dot(aside, aside)) < near_axis_mm;

    chain->roll = rolls ? last : NO_JOINT;
    chain->base = !joints[first].slides && is_parallel(joints[first].axis, up) ? first : NO_JOINT;

    Point foot =
        chain->base == NO_JOINT ? (Point){0, 0, 0} : point_at_height(joints[first].pivot, 0);

    for (int i = 0; i < chain->count; i++)
        chain->joints[i].pivot = point_subtract(joints[i].pivot, foot);
    chain->tool.point = point_subtract(chain->tool.point, foot);
}

/* Each point reached counts for more than a high elbow, and that for more than room to the limits.
 */
static double rate_home(const Chain *chain, const Point *points, int count, double tilt)
{
    Posture posture = posture_of(chain, chain->home);
    double rating = 0, joints[CHAIN_MAX_JOINTS];

    for (int i = 0; i < count; i++)
        rating += 1e4 * chain_solve(chain, points[i], chain_tilted_direction(points[i], tilt, 0),
                                    false, joints);
    for (int i = 0; i < chain->count; i++) {
        const ChainJoint *joint = &chain->joints[i];
        double off_middle =
            (2 * chain->home[i] - joint->low - joint->high) / (joint->high - joint->low);

        rating += posture.pivots[i].z / chain->count - 50 * off_middle * off_middle;
    }
    return rating;
}

void chain_choose_home(Chain *chain, const Point *points, int count, double tilt)
{
    enum { STARTS = 24 };
    static const double primes[CHAIN_MAX_JOINTS] = {2, 3, 5, 7, 11, 13, 17};
    Chain trial = *chain;
    double best = -INFINITY, joints[CHAIN_MAX_JOINTS];

    /* The starts are a low-discrepancy sequence, the first of them the middle of every range. */
    for (int start = 0; start < STARTS; start++) {
        for (int i = 0; i < chain->count; i++) {
            const ChainJoint *joint = &chain->joints[i];
            double share = fmod(0.5 + start * sqrt(primes[i]), 1);

            trial.home[i] = i == chain->roll
                                ? clamp_to(joint, 0)
                                : joint->low + (joint->high - joint->low) * (0.1 + 0.8 * share);
        }
        chain_solve(&trial, points[0], chain_tilted_direction(points[0], tilt, 0), true, joints);
        memcpy(trial.home, joints, sizeof joints);

        double rating = rate_home(&trial, points, count, tilt);

        if (rating > best + 0.01) {
            best = rating;
            memcpy(chain->home, joints, sizeof joints);
        }
    }
}
