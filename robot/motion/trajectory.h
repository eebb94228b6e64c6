/*
 * One movement from rest to rest, as joint positions every 10 ms. A gantry's tool goes in a
 * straight line. An arm's changes its bearing, radius and height evenly, which is a straight line
 * when it goes up or down, and swings round the base instead of through it. The firmware runs this
 * too.
 */
#pragma once

#include <stdint.h>

#include "robot/motion/kinematics.h"

enum { TICK_MS = 10, TICKS_PER_SECOND = 100 };

/* A line in the coordinates that change evenly: x, y and z, or bearing, radius and z. */
typedef struct ToolPath {
    Point from, to;
    bool is_polar;
} ToolPath;

ToolPath tool_path_between(const Mechanism *mechanism, Point from, Point to);

/* `share` goes from 0 to 1. */
Point tool_path_point(const ToolPath *path, double share);

typedef struct Trajectory {
    ToolPath path;
    double first_tilt, last_tilt, first_side_tilt, last_side_tilt;
    Joints first, last;
    bool follows_path; /* False from a parked or fallen pose: each joint then simply turns. */
    double ramp;       /* A gantry's share of the time spent speeding up; 0 for an arm. */
    int32_t ticks;     /* At least 1. */
} Trajectory;

/* Whether the joints are in the posture that the inverse kinematics give for their pose. */
bool trajectory_can_follow_path(const Mechanism *mechanism, const Joints *joints);

/* Finds the shortest time within every joint's speed and acceleration, or why there is none. */
ReachStatus trajectory_plan(Trajectory *out, const Mechanism *mechanism, const Joints *from,
                            Point to);

/* Each joint simply turns, wherever that takes the tool. For an arm only. */
void trajectory_plan_joints(Trajectory *out, const Mechanism *mechanism, const Joints *from,
                            const Joints *to);

/* Moves `joints` on to where they are at a tick from 0 to trajectory->ticks. */
void trajectory_sample(const Trajectory *trajectory, const Mechanism *mechanism, int32_t tick,
                       Joints *joints);

/* The share of the way that is done at a tick. */
double trajectory_progress(const Trajectory *trajectory, int32_t tick);

/* Of a gantry's tool, in mm/s. */
double trajectory_cruising_speed(const Trajectory *trajectory);
