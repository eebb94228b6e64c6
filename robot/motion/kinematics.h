/*
 * From joints to the tool and back, for each build of arm. Angles are in radians and lengths in
 * millimetres. The firmware runs this code too, so it needs nothing but <math.h>.
 */
#pragma once

#include <stdbool.h>

#include "robot/motion/point.h"

enum { MAX_JOINTS = 5 };
enum { BASE, SHOULDER, ELBOW, WRIST, ROLL }; /* A gantry's joints are x, y and z. */

typedef enum Build { BUILD_FOUR_AXIS, BUILD_SO101, BUILD_GANTRY } Build;

typedef struct Joint {
    double low, high;
    double speed, acceleration; /* The most that is allowed, by the second. */
    double offset, scale;       /* The device's reading is offset + scale * position. */
} Joint;

typedef struct Mechanism {
    Build build;
    int joint_count;
    Joint joints[MAX_JOINTS];
    double upper_arm_mm, forearm_mm, shoulder_mm; /* Of the four-axis arm. */
    double tool_mm;                               /* From the wrist to the tool point. */
    double tilt, max_tilt; /* The gripper's usual lean, and its most either way. */
} Mechanism;

typedef struct Joints {
    double at[MAX_JOINTS];
} Joints;

typedef struct Pose {
    Point point;
    double tilt; /* 0 points straight down; more points away from the base. */
} Pose;

/* A joint's number, if that joint would pass its limit, or else one of these. */
typedef int Reach;
enum { REACH_OK = -1, REACH_TOO_FAR = -2, REACH_TOO_NEAR = -3 };

Pose kinematics_forward(const Mechanism *mechanism, const Joints *joints);

/* With the elbow up. `out` is changed only on REACH_OK. */
Reach kinematics_inverse(const Mechanism *mechanism, Pose pose, Joints *out);

/* The same, at the usual tilt if that reaches, and otherwise at the nearest that does. */
Reach kinematics_reach(const Mechanism *mechanism, Point point, Joints *out);

/* Volts, servo counts or machine millimetres. */
static inline double joint_reading(const Joint *joint, double position)
{
    return joint->offset + joint->scale * position;
}

static inline double joint_position(const Joint *joint, double reading)
{
    return (reading - joint->offset) / joint->scale;
}
