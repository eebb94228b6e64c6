/* The PD law that drives the four motors every 10 ms. It is short enough to run in an interrupt. */
#pragma once

#include "robot/wire/frame.h"

enum { FULL_DRIVE = 255 }; /* Stands for 10 V. A positive drive must raise the joint's reading. */

typedef struct Setpoint {
    int16_t reading;
    uint8_t gain;    /* Volts of drive for a volt of error; 0 leaves the motor off. */
    uint8_t damping; /* Td, in ticks. */
} Setpoint;

/* All that the controller asks of the motors. */
typedef struct MotorCommand {
    Setpoint joints[WIRE_JOINTS];
    int8_t gripper; /* 1 while closing, -1 while opening, and otherwise 0. */
} MotorCommand;

/* Start from {0}. */
typedef struct PdLoop {
    int16_t last_error[WIRE_JOINTS];
} PdLoop;

void pd_loop_run(PdLoop *loop, const MotorCommand *command, const int16_t readings[WIRE_JOINTS],
                 int16_t drives[WIRE_JOINTS]);
