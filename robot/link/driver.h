/* What each protocol supplies to arm.c, and what they share. */
#pragma once

#include "robot/link/arm.h"
#include "robot/motion/trajectory.h"

struct Driver {
    size_t size; /* Of its struct, which starts zeroed. */
    bool (*connect)(Arm *arm, Error *error);
    bool (*read)(Arm *arm, Joints *readings, Error *error);
    bool (*move)(Arm *arm, const Trajectory *trajectory, Point to, Error *error);
    bool (*grip)(Arm *arm, bool closes, Error *error);

    /* Both at once, so that the tool is done as the trajectory ends. May be NULL. */
    bool (*move_gripping)(Arm *arm, const Trajectory *trajectory, bool closes, Error *error);

    bool (*home)(Arm *arm, Error *error);  /* Of a machine that starts without a position. */
    bool (*relax)(Arm *arm, Error *error); /* Of an arm that senses its joints. */
};

extern const Driver four_axis_driver, feetech_driver, grbl_driver, marlin_driver, pwm_driver;

bool arm_is_halted(const Arm *arm);

/* Each sets the message for one kind of fault, and returns false. */
bool arm_fail_halted(Error *error);
bool arm_fail_silent(Arm *arm, Error *error); /* Or unplugged, if that is what it is. */
bool arm_fail_reset(Arm *arm, Error *error);
bool arm_fail_stalled(const Arm *arm, int joint, Error *error);

/* Notes where a trajectory had got to when it was cut short. */
void arm_note_readings(Arm *arm, const Joints *readings);

/* A gantry's joints in machine coordinates. */
Point arm_machine_point(const Arm *arm, const Joints *joints);
