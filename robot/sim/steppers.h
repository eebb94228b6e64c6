/* A gantry's three axes and its queue of straight moves, for both G-code dialects. */
#pragma once

#include "robot/sim/simulator.h"

enum { MAX_QUEUED_MOVES = 15 };

typedef struct QueuedMove {
    Point target;
    double speed;
} QueuedMove;

/* Points are in the controller's machine coordinates. Start from {0}. */
typedef struct Steppers {
    Point at;
    Point slip; /* What must be added to get the true position; unknown until it has homed. */
    double speed;
    QueuedMove queue[MAX_QUEUED_MOVES];
    int count;
    bool is_braking;
} Steppers;

/* The controller takes wherever the head is for zero. */
void steppers_power_up(Steppers *steppers, const Simulator *simulator);

/* There must be room. The speed, in mm/s, is held to each axis's limit. */
void steppers_queue(Steppers *steppers, Point target, double speed);

/* Where the head will be when the queue is empty. */
Point steppers_end(const Steppers *steppers);

/* Runs z, x and y, or both in that order, to their switches. */
void steppers_home(Steppers *steppers, const Simulator *simulator, bool z, bool x_and_y);

/* The nearest point within the machine's own limits, which are a little wider than the profile's.
 */
Point steppers_confine(const Simulator *simulator, Point point);

/* Stops dead, and forgets the queue. */
void steppers_stop(Steppers *steppers);

void steppers_tick(Steppers *steppers, Simulator *simulator);
