#include "robot/sim/steppers.h"

#include <assert.h>
#include <string.h>

#include "robot/motion/trajectory.h"

#define STEPS_PER_MM 80.0
#define HOMING_SPEED 80.0
#define OVERTRAVEL_MM 5.0

void steppers_power_up(Steppers *steppers, const Simulator *simulator)
{
    const Joint *axes = simulator->profile->mechanism.joints;
    const double *at = simulator->joints.at;

    *steppers = (Steppers){.slip = {joint_reading(&axes[0], at[0]), joint_reading(&axes[1], at[1]),
                                    joint_reading(&axes[2], at[2])}};
}

void steppers_queue(Steppers *steppers, Point target, double speed)
{
    assert(steppers->count < MAX_QUEUED_MOVES);
    steppers->queue[steppers->count++] = (QueuedMove){target, speed};
}

Point steppers_end(const Steppers *steppers)
{
    return steppers->count ? steppers->queue[steppers->count - 1].target : steppers->at;
}

void steppers_home(Steppers *steppers, const Simulator *simulator, bool z, bool x_and_y)
{
    const Joint *axes = simulator->profile->mechanism.joints;
    Point target = steppers->at = point_add(steppers->at, steppers->slip);

    steppers->slip = (Point){0, 0, 0};
    if (z) {
        target.z = joint_reading(&axes[2], axes[2].high);
        steppers_queue(steppers, target, HOMING_SPEED);
    }
    if (x_and_y) {
        target.x = joint_reading(&axes[0], axes[0].high);
        target.y = joint_reading(&axes[1], axes[1].high);
        steppers_queue(steppers, target, HOMING_SPEED);
    }
}

static double confine_axis(const Joint *axis, double reading)
{
    double position = joint_position(axis, reading);

    if (position < axis->low - OVERTRAVEL_MM)
        return joint_reading(axis, axis->low - OVERTRAVEL_MM);
    if (position > axis->high + OVERTRAVEL_MM)
        return joint_reading(axis, axis->high + OVERTRAVEL_MM);
    return reading;
}

Point steppers_confine(const Simulator *simulator, Point point)
{
    const Joint *axes = simulator->profile->mechanism.joints;

    return (Point){confine_axis(&axes[0], point.x), confine_axis(&axes[1], point.y),
                   confine_axis(&axes[2], point.z)};
}

void steppers_stop(Steppers *steppers)
{
    steppers->count = 0;
    steppers->speed = 0;
    steppers->is_braking = false;
}

static void advance_head(Steppers *steppers, const Joint *axes)
{
    const double seconds = 1.0 / TICKS_PER_SECOND;
    const QueuedMove *move = &steppers->queue[0];
    Point way = point_subtract(move->target, steppers->at);
    double left = point_distance(move->target, steppers->at) + 1e-9;
    double shares[] = {fabs(way.x) / left, fabs(way.y) / left, fabs(way.z) / left};
    double top = steppers->is_braking ? 0 : move->speed, push = 1e9;

    for (int i = 0; i < LENGTH(shares); i++) {
        top = fmin(top, axes[i].speed / (shares[i] + 1e-9));
        push = fmin(push, axes[i].acceleration / (shares[i] + 1e-9));
    }
    top = fmin(top, sqrt(2 * push * left));
    steppers->speed += fmax(-push * seconds, fmin(top - steppers->speed, push * seconds));
    if (steppers->speed * seconds < left) {
        steppers->at = point_between(steppers->at, move->target, steppers->speed * seconds / left);
        return;
    }
    steppers->at = move->target;
    steppers->speed = 0;
    memmove(steppers->queue, steppers->queue + 1, (size_t)--steppers->count * sizeof *move);
}

void steppers_tick(Steppers *steppers, Simulator *simulator)
{
    const Joint *axes = simulator->profile->mechanism.joints;

    if (steppers->count == 0)
        return;
    advance_head(steppers, axes);

    Point truth = point_add(steppers->at, steppers->slip);
    double readings[] = {truth.x, truth.y, truth.z};

    for (int i = 0; i < LENGTH(readings); i++)
        simulator->joints.at[i] =
            joint_position(&axes[i], round(readings[i] * STEPS_PER_MM) / STEPS_PER_MM);
}
