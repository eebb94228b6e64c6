/* The bounds that the four-axis firmware enforces, which no profile can widen. */
#pragma once

#define FIRMWARE_MAX_VOLTS 9.8 /* Beyond this a potentiometer is at its end stop. */

enum {
    FIRMWARE_MAX_SPEED = 180,         /* Degrees a second. */
    FIRMWARE_MAX_ACCELERATION = 1500, /* Degrees a second, each second. */
    FIRMWARE_MAX_GAIN = 120,
    FIRMWARE_MAX_DAMPING = 20,
    FIRMWARE_MAX_LINK_MM = 1000,
    FIRMWARE_MAX_GRIP_MS = 5000
};
