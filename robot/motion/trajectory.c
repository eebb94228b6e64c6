#include "robot/motion/trajectory.h"

#include "robot/motion/chain_kinematics.h"

enum { SAMPLES = 32, END_SAMPLES = 8 };

#define JUMP_RADIANS 0.5 /* Between two samples, it is a change to another solution. */

static Point polar_of(Point point)
{
    return (Point){atan2(point.x, point.y), hypot(point.x, point.y), point.z};
}

ToolPath tool_path_between(const Mechanism *mechanism, Point from, Point to)
{
    if (mechanism->kind == MECHANISM_GANTRY ||
        (is_chain(mechanism) && !chain_kinematics_has_base(mechanism)))
        return (ToolPath){from, to, false};
    return (ToolPath){polar_of(from), polar_of(to), true};
}

Point tool_path_point(const ToolPath *path, double share)
{
    Point at = point_between(path->from, path->to, share);

    return path->is_polar ? (Point){at.y * sin(at.x), at.y * cos(at.x), at.z} : at;
}

static double between(double from, double to, double share)
{
    return from + (to - from) * share;
}

/* The share of the way that is done at a share of the time. */
static double progress(const Trajectory *trajectory, double time)
{
    double ramp = trajectory->ramp;

    /* An arm follows the quintic of least jerk, which starts and ends without acceleration. */
    if (ramp == 0)
        return time * time * time * (10 + time * (6 * time - 15));

    /* A gantry's controller speeds up evenly, cruises, and slows down evenly. */
    if (time < ramp)
        return time * time / (2 * ramp * (1 - ramp));
    if (time > 1 - ramp)
        return 1 - (1 - time) * (1 - time) / (2 * ramp * (1 - ramp));
    return (time - ramp / 2) / (1 - ramp);
}

static ReachStatus joints_at(const Trajectory *trajectory, const Mechanism *mechanism, double time,
                             Joints *out)
{
    double share = progress(trajectory, time);
    Joints blend = {{0}};

    for (int i = 0; i < mechanism->joint_count; i++)
        blend.at[i] = between(trajectory->first.at[i], trajectory->last.at[i], share);
    if (!trajectory->follows_path) {
        *out = blend;
        return REACH_OK;
    }

    Pose pose = {tool_path_point(&trajectory->path, share),
                 between(trajectory->first_tilt, trajectory->last_tilt, share),
                 between(trajectory->first_side_tilt, trajectory->last_side_tilt, share)};

    return kinematics_inverse_near(mechanism, pose, blend, out);
}

/*
 * Samples the trajectory from one end, at steps of a share of its time, and raises `seconds` to
 * what the samples need. Speeds fall in proportion to the duration, and accelerations to its
 * square.
 */
static ReachStatus time_samples(const Trajectory *trajectory, const Mechanism *mechanism,
                                double step, int count, double *seconds)
{
    const double margin = 1.06; /* For the peaks between samples. */
    Joints now = step > 0 ? trajectory->first : trajectory->last, before = now, next = now;

    for (int sample = 1; sample <= count; sample++) {
        ReachStatus reach = joints_at(trajectory, mechanism, (step < 0) + sample * step, &next);

        if (reach != REACH_OK)
            return reach;
        if (is_chain(mechanism) && trajectory->follows_path &&
            chain_kinematics_distance(mechanism, &now, &next) > JUMP_RADIANS)
            return REACH_JUMP;
        for (int i = 0; i < mechanism->joint_count; i++) {
            const Joint *joint = &mechanism->joints[i];
            double speed = fabs(next.at[i] - now.at[i]) / joint->speed;
            double change = fabs(next.at[i] - 2 * now.at[i] + before.at[i]) / joint->acceleration;

            *seconds = fmax(*seconds, margin * fmax(speed, sqrt(change)) / fabs(step));
        }
        before = now;
        now = next;
    }
    return REACH_OK;
}

/* At an end where the arm is nearly straight, the elbow has a sharp peak that needs a closer look.
 */
static ReachStatus time_arm(const Trajectory *trajectory, const Mechanism *mechanism,
                            double *seconds)
{
    ReachStatus reach = time_samples(trajectory, mechanism, 1.0 / SAMPLES, SAMPLES, seconds);

    for (int sense = 1; reach == REACH_OK && sense >= -1; sense -= 2)
        reach = time_samples(trajectory, mechanism, sense * 0.25 / SAMPLES, END_SAMPLES, seconds);
    return reach;
}

/* A short way takes longer than its share, or the arm would swing on within its backlash. */
static double time_approach(const Mechanism *mechanism, Point from, Point to)
{
    const double near_mm = 15, usual_mm = 45;
    double distance = point_distance(from, to);

    if (mechanism->approach_speed == 0 || point_distance_across(from, to) > near_mm)
        return 0;
    return fmax(distance, fmin(usual_mm, 8 * distance)) / mechanism->approach_speed;
}

static double time_gantry(Trajectory *trajectory, const Mechanism *mechanism)
{
    double at_speed = 1e-6, squared = 1e-6; /* Distance over speed, and over acceleration. */

    for (int i = 0; i < mechanism->joint_count; i++) {
        double distance = fabs(trajectory->last.at[i] - trajectory->first.at[i]);

        at_speed = fmax(at_speed, distance / mechanism->joints[i].speed);
        squared = fmax(squared, distance / mechanism->joints[i].acceleration);
    }

    double ramp_seconds = fmin(squared / at_speed, sqrt(squared));
    double seconds = ramp_seconds + squared / ramp_seconds;

    trajectory->ramp = ramp_seconds / seconds;
    return seconds;
}

bool trajectory_can_follow_path(const Mechanism *mechanism, const Joints *joints)
{
    Pose pose = kinematics_forward(mechanism, joints);
    Joints solved;

    if (is_chain(mechanism))
        return fabs(pose.tilt) <= mechanism->max_tilt + radians_of(15) &&
               (kinematics_inverse(mechanism, pose, &solved) == REACH_OK ||
                kinematics_reach(mechanism, pose.point, &solved) == REACH_OK) &&
               chain_kinematics_distance(mechanism, joints, &solved) < JUMP_RADIANS;
    if (fabs(pose.tilt) > mechanism->max_tilt + radians_of(15) ||
        kinematics_inverse(mechanism, pose, &solved) != REACH_OK)
        return false;
    return fabs(solved.at[BASE] - joints->at[BASE]) + fabs(solved.at[ELBOW] - joints->at[ELBOW]) <
           radians_of(1);
}

/*
 * A chain that is far slower than its joints alone would be is close to a singularity, where
 * samples can miss a peak. Such a trajectory is followed tick by tick.
 */
static bool is_smooth(const Trajectory *trajectory, const Mechanism *mechanism)
{
    Joints before = trajectory->first, now = before, next = before;
    Trajectory direct;

    trajectory_plan_joints(&direct, mechanism, &trajectory->first, &trajectory->last);
    for (int32_t tick = 1;
         2 * trajectory->ticks > 3 * direct.ticks && tick <= trajectory->ticks + 1; tick++) {
        trajectory_sample(trajectory, mechanism, tick, &next);
        for (int i = 0; i < mechanism->joint_count; i++) {
            if (fabs(next.at[i] - now.at[i]) * TICKS_PER_SECOND > mechanism->joints[i].speed ||
                fabs(next.at[i] - 2 * now.at[i] + before.at[i]) * TICKS_PER_SECOND *
                        TICKS_PER_SECOND >
                    mechanism->joints[i].acceleration)
                return false;
        }
        before = now;
        now = next;
    }
    return true;
}

ReachStatus trajectory_plan(Trajectory *out, const Mechanism *mechanism, const Joints *from,
                            Point to)
{
    Pose start = kinematics_forward(mechanism, from);
    Trajectory trajectory = {.path = tool_path_between(mechanism, start.point, to),
                             .first_tilt = start.tilt,
                             .first_side_tilt = start.side_tilt,
                             .first = *from,
                             .follows_path = trajectory_can_follow_path(mechanism, from)};
    ReachStatus reach = kinematics_reach(mechanism, to, &trajectory.last);
    double seconds = 0;

    if (reach != REACH_OK)
        return reach;

    Pose end = kinematics_forward(mechanism, &trajectory.last);

    trajectory.last_tilt = end.tilt;
    trajectory.last_side_tilt = end.side_tilt;
    if (mechanism->kind == MECHANISM_GANTRY)
        seconds = time_gantry(&trajectory, mechanism);
    else
        reach = time_arm(&trajectory, mechanism, &seconds);

    trajectory.ticks = (int32_t)(seconds * TICKS_PER_SECOND) + 1;
    if (reach == REACH_OK && is_chain(mechanism) && !is_smooth(&trajectory, mechanism))
        reach = REACH_JUMP;
    if (is_chain(mechanism))
        trajectory.ticks =
            (int32_t)(fmax(seconds, time_approach(mechanism, start.point, to)) * TICKS_PER_SECOND) +
            1;
    if (reach == REACH_OK)
        *out = trajectory;
    return reach;
}

void trajectory_plan_joints(Trajectory *out, const Mechanism *mechanism, const Joints *from,
                            const Joints *to)
{
    double seconds = 0;

    *out = (Trajectory){.first = *from, .last = *to};
    time_arm(out, mechanism, &seconds);
    out->ticks = (int32_t)(seconds * TICKS_PER_SECOND) + 1;
}

void trajectory_sample(const Trajectory *trajectory, const Mechanism *mechanism, int32_t tick,
                       Joints *joints)
{
    /* Should the path graze a limit between the planned samples, the joints wait a tick. */
    if (tick >= trajectory->ticks)
        *joints = trajectory->last;
    else
        joints_at(trajectory, mechanism, (double)tick / (double)trajectory->ticks, joints);
}

double trajectory_progress(const Trajectory *trajectory, int32_t tick)
{
    return progress(trajectory, (double)tick / (double)trajectory->ticks);
}

double trajectory_cruising_speed(const Trajectory *trajectory)
{
    return point_distance(trajectory->path.from, trajectory->path.to) * TICKS_PER_SECOND /
           ((double)trajectory->ticks * (1 - trajectory->ramp));
}
