/* What the host may tell the firmware about its arm, and the bounds that no profile can widen. */
#pragma once

#include "robot/firmware/controller.h"

#define FIRMWARE_MAX_VOLTS 9.8 /* Beyond this a potentiometer is at its end stop. */

enum {
    FIRMWARE_MAX_SPEED = 180,         /* Degrees a second. */
    FIRMWARE_MAX_ACCELERATION = 1500, /* Degrees a second, each second. */
    FIRMWARE_MAX_GAIN = 120,
    FIRMWARE_MAX_DAMPING = 20,
    FIRMWARE_MAX_LINK_MM = 1000,
    FIRMWARE_MAX_GRIP_MS = 5000
};

/* Takes links, gripper, joint or sensor. Returns 0 or a Refusal. */
uint8_t firmware_set(Controller *controller, const Instruction *instruction);

/* Whether every setting has arrived, and keeps the joints off their end stops. */
bool firmware_is_set_up(const Controller *controller);
