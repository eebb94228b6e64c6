/*
 * A serial chain of revolute and prismatic joints, as a product of exponentials: every axis is
 * given in the arm's frame with all joints at zero. Radians and millimetres.
 */
#pragma once

#include <stdbool.h>

#include "robot/math/point.h"

enum { CHAIN_MIN_JOINTS = 3, CHAIN_MAX_JOINTS = 7, NO_JOINT = -1 };

typedef struct ChainJoint {
    Point axis, pivot;
    bool slides;
    double low, high;
} ChainJoint;

typedef struct ChainTool {
    Point point;
    Point direction; /* In which the tool points. */
    Point jaw;       /* From a held piece towards the fixed jaw; zero if that does not matter. */
} ChainTool;

typedef struct Chain {
    int count;
    ChainJoint joints[CHAIN_MAX_JOINTS];
    ChainTool tool;

    /* Set by chain_classify(). */
    int base; /* Swings the arm about the vertical through the origin; or NO_JOINT. */
    int roll; /* Only spins the tool about its own direction; or NO_JOINT. */

    double home[CHAIN_MAX_JOINTS]; /* The posture that every solution is continued from. */
    Point jaw_heading;             /* Level, and where `roll` keeps the jaw; zero to leave it. */
} Chain;

/* Finds `base` and `roll`, and moves the origin to the foot of the base's axis. */
void chain_classify(Chain *chain);

/* Chooses the home posture: the one from which most of the points are reached, with its elbow up.
 */
void chain_choose_home(Chain *chain, const Point *points, int count, double tilt);

ChainTool chain_forward(const Chain *chain, const double *joints);

/* Straight down, but for these angles away from the base and across that. */
Point chain_tilted_direction(Point point, double tilt, double side_tilt);
void chain_measure_tilt(const ChainTool *tool, double *tilt, double *side_tilt);

/*
 * Both move the joints to put the tool exactly at the point, and as nearly in the direction as they
 * can, by damped least squares. On failure the joints are where the search ended.
 *
 * chain_solve() starts from home and keeps within the limits, so a point always gets the same
 * answer. Unless `may_lean`, it gives up early on a direction that is far out of reach.
 * chain_project() makes the least change to the joints given, and heeds no limits.
 */
bool chain_solve(const Chain *chain, Point point, Point direction, bool may_lean, double *joints);
bool chain_project(const Chain *chain, Point point, Point direction, double *joints);
