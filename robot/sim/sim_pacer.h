/* What goes by a simulator's clock: the frames of a hand watch, and the pace that a viewer needs.
 */
#pragma once

#include "robot/game/hand_watch.h"
#include "robot/sim/simulator.h"

enum { SIM_WATCH_FRAME_MS = 100, SIM_WATCH_SHRINK = 4 };

typedef struct SimPacer {
    HandWatch *watch; /* A stepped one, or NULL. */
    int speed;        /* The most times as fast as real time; 0 for no limit. */
    int64_t due_us;
} SimPacer;

/* For Simulator.on_tick, with the pacer as the context. */
void sim_pacer_tick(void *context, const Simulator *simulator);
