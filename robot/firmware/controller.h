/*
 * The four-axis arm's firmware, but for its pins: frames and readings in, replies and setpoints
 * out. It uses no heap, and the simulator runs it unchanged.
 */
#pragma once

#include "robot/firmware/pd_loop.h"
#include "robot/motion/trajectory.h"

typedef enum Activity { HOLDING, MOVING, SETTLING, GRIPPING } Activity;

typedef struct Controller {
    MotorCommand command; /* For pd_loop_run(). */

    void (*send)(void *context, const char *text);
    void *context;
    FrameReader reader;
    uint8_t sequence;    /* Of the last instruction that was taken. */
    const char *outcome; /* What became of it: the name of its reply. */
    uint8_t detail;

    Mechanism mechanism;
    uint8_t gains[WIRE_JOINTS];
    uint16_t settings; /* One bit for each that has arrived. */
    int16_t grip_ticks;

    int16_t readings[WIRE_JOINTS];
    Activity activity;
    Trajectory trajectory;
    Joints aim;
    bool has_aim;  /* False when the setpoints were copied from the readings. */
    int32_t ticks; /* Spent on this activity. */
    uint8_t quiet_ticks, settled_ticks, strained_ticks[WIRE_JOINTS];
} Controller;

/* Holds the arm where it is, and announces the start. */
void controller_init(Controller *controller, const int16_t readings[WIRE_JOINTS],
                     void (*send)(void *context, const char *text), void *context);

void controller_receive(Controller *controller, uint8_t byte);

/* Every 10 ms. */
void controller_tick(Controller *controller, const int16_t readings[WIRE_JOINTS]);
