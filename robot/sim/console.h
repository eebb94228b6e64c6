/* Typed lines that do to a simulation what a person, or bad luck, does to a real table. */
#pragma once

#include "robot/sim/simulator.h"

#define CONSOLE_HELP                                                            \
    "  move e7 e5       move a piece, keeping any that stood there\n"           \
    "  put Q e8         put a piece down; `put . e8` takes one away\n"          \
    "  setup [FEN]      set the table up afresh\n"                              \
    "  hand J1 J2 ...   hold an arm's joints at these angles; `hand` lets go\n" \
    "  silence, unplug, reset, alarm, stall, heat   cause a fault; `mend` ends it"

bool console_execute(Simulator *simulator, const char *line, Error *error);
