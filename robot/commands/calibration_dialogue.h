/* What every step of a calibration shares: asking the user, and reading where the arm was put. */
#pragma once

#include "robot/commands/rig.h"

enum { ANSWER_SIZE = 200 };

typedef struct Calibration {
    IniFile *file;
    Profile profile; /* What has been learnt so far; the arm works by it. */
    Profile truth;   /* As it was loaded: the simulator's machine, and where its person aims. */
    Arm *arm;
    Simulator *simulator;
    const char *lerobot; /* A calibration file that stands in for teaching the joints; or NULL. */
    Error *error;
} Calibration;

bool calibration_is_gantry(const Calibration *calibration);
bool calibration_has_urdf(const Calibration *calibration);

/* Otherwise it is guided by hand. */
bool calibration_is_jogged(const Calibration *calibration);

/* Fails at the end of the input. */
bool calibration_ask(Calibration *calibration, char answer[ANSWER_SIZE], const char *format, ...)
    PRINTF_LIKE(3, 4);

/* Waits for an empty line. Until then, a jogged machine takes jogging commands. */
bool calibration_await_placing(Calibration *calibration, const char *request);
bool calibration_await_yes(Calibration *calibration, const char *request);

/* With --sim, a simulated hand guides the arm as asked. */
void calibration_guide(Calibration *calibration, const Joints *joints);
bool calibration_read_steadily(Calibration *calibration, Joints *mean);
