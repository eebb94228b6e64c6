/*
 * A machine's joints and links. Angles are in radians and lengths in millimetres. The firmware
 * uses this too, so it needs nothing but <math.h>.
 */
#pragma once

#include <stdbool.h>

#include "robot/math/chain.h"

enum { MAX_JOINTS = CHAIN_MAX_JOINTS };
enum { BASE, SHOULDER, ELBOW, WRIST, ROLL }; /* A gantry's joints are x, y and z. */

typedef enum MechanismKind { MECHANISM_FOUR_AXIS, MECHANISM_CHAIN, MECHANISM_GANTRY } MechanismKind;

typedef struct Joint {
    double low, high;
    double speed, acceleration; /* The most that is allowed, by the second. */
    double offset, scale;       /* The device's reading is offset + scale * position. */
} Joint;

typedef struct Mechanism {
    MechanismKind kind;
    int joint_count;
    Joint joints[MAX_JOINTS];
    double upper_arm_mm, forearm_mm, shoulder_mm, tool_mm; /* Of the four-axis arm. */
    double approach_speed; /* Of the tool, on average, where it goes up or down or not far; or 0. */
    double tilt, max_tilt; /* The tool's usual lean, and its most either way. */
#ifndef FIRMWARE           /* Its chip has no room for a chain. */
    Chain chain;
#endif
} Mechanism;

typedef struct Joints {
    double at[MAX_JOINTS];
} Joints;

typedef struct Pose {
    Point point;
    double tilt;      /* 0 points straight down; more points away from the base. */
    double side_tilt; /* Across that. */
} Pose;

/* A joint's number, if that joint would pass its limit, or else one of these. */
typedef int ReachStatus;
enum { REACH_OK = -1, REACH_TOO_FAR = -2, REACH_TOO_NEAR = -3, REACH_JUMP = -4, REACH_LEANS = -5 };

/* Volts, servo counts or machine millimetres. */
static inline double joint_reading(const Joint *joint, double position)
{
    return joint->offset + joint->scale * position;
}

static inline double joint_position(const Joint *joint, double reading)
{
    return (reading - joint->offset) / joint->scale;
}
