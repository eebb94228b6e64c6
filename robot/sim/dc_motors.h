/* The four-axis arm's motors and potentiometers, for the simulator and for the image in simavr. */
#pragma once

#include "robot/firmware/pd_loop.h"
#include "robot/sim/simulator.h"

/* Start from {0}. */
typedef struct DcMotors {
    double speeds[WIRE_JOINTS]; /* In radians a second. */
} DcMotors;

/* One noisy conversion of a joint's potentiometer, from 0 to 1023. */
int dc_motors_sample(Simulator *simulator, int joint);

/* One tick, with the drives and the gripper as in robot/firmware/pd_loop.h. */
void dc_motors_run(DcMotors *motors, Simulator *simulator, const int16_t drives[WIRE_JOINTS],
                   int gripper);
