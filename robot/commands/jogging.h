/* Moving the arm by typed words, for jog and calibrate. */
#pragma once

#include "robot/link/arm.h"

#define JOGGING_HELP                                                             \
    "  x+10 y-2.5 z+1   step along the axes, in millimetres\n"                   \
    "  e4, slot7        go up, and across to above a square or slot\n"           \
    "  down, up, rest   go to gripping height, to carrying height, or to rest\n" \
    "  open, close      work the tool\n"                                         \
    "  c_2_17_15, p_1   an instruction of a program"

/* Obeys each word of the line, and stops at the first that fails. */
bool jogging_execute(Arm *arm, const char *line, Error *error);
