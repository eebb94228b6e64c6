/* What the host may tell the firmware about its arm. */
#pragma once

#include "robot/firmware/controller.h"
#include "robot/wire/firmware_limits.h"

/* Takes links, gripper, joint or sensor. Returns 0 or a NakReason. */
uint8_t firmware_set(Controller *controller, const Instruction *instruction);

/* Whether every setting has arrived, and keeps the joints off their end stops. */
bool firmware_is_set_up(const Controller *controller);
