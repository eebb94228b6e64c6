/*
 * Any of the machines, as a tool that goes to points and opens and closes. Each call waits until it
 * is done, and gets over a bad link by itself. One that fails leaves the machine holding still and
 * says what to do; arm_prepare() then starts afresh.
 */
#pragma once

#include <stdatomic.h>

#include "robot/link/link.h"
#include "robot/motion/kinematics.h"
#include "robot/profile/profile.h"

#define ARM_OUTPUT_REQUEST \
    "see that the spindle output drives the arm's tool, and no spindle or laser"

typedef struct Driver Driver;

/* Each driver starts its own struct with this one. */
typedef struct Arm {
    const Driver *driver;
    const Profile *profile;
    Link *link;
    Joints joints;    /* Where it was last sent or seen. */
    int tool_reading; /* Of a Feetech gripper, as of arm_read(). */
    bool is_connected;
    bool is_unrecognized; /* It has been silent, or has not spoken the driver's protocol. */
    bool needs_homing;
    bool was_reset;     /* Or may have been, since the tool last closed. */
    bool is_grip_empty; /* The fingers met when they last closed. Few machines can tell. */
    bool has_let_go;    /* Unasked, since then. */

    /* Is asked what the machine cannot sense, such as ARM_OUTPUT_REQUEST. NULL always declines. */
    bool (*ask)(void *context, const char *request);
    void *ask_context;
    bool is_output_confirmed, is_origin_confirmed;

    /* Any thread may set this, to stop the next or present trajectory as Ctrl-C does. */
    atomic_bool halt;
} Arm;

/* Takes over the link, even if it fails; a NULL link fails. The profile must outlive the arm. */
Arm *arm_create(const Profile *profile, Link *link, Error *error);
void arm_destroy(Arm *arm);

/* Connects if need be, and makes the machine hold where it is. */
bool arm_connect(Arm *arm, Error *error);

/* The same, and homes a gantry that needs it, having first opened a tool that carries nothing. */
bool arm_prepare(Arm *arm, bool is_carrying, Error *error);

bool arm_move(Arm *arm, Point to, Error *error);

/* Turns the joints of a chain, taking `slowness` times as long as it must. */
bool arm_move_joints(Arm *arm, const Joints *to, double slowness, Error *error);

bool arm_grip(Arm *arm, bool closes, Error *error);

/*
 * Whether the point is one jaw's gap away, and the machine can go there as its tool closes or
 * opens. The fixed jaw then meets the other halfway, and neither swings out at the neighbours.
 */
bool arm_can_move_gripping(const Arm *arm, Point to, bool closes);
bool arm_move_gripping(Arm *arm, Point to, bool closes, Error *error);

/* Asks about the spindle output now, if arm_grip() would. */
bool arm_confirm_output(Arm *arm, Error *error);

/* Each joint's reading, in volts, counts or machine millimetres. Also updates `joints`. */
bool arm_read(Arm *arm, Joints *readings, Error *error);

/* Switches off the motors of a connected arm, which then falls unless a person holds it. */
bool arm_relax(Arm *arm, Error *error);

Point arm_point(const Arm *arm);
