#include "robot/sim/sim_pacer.h"

#include "board/base/clock.h"
#include "robot/motion/trajectory.h"

enum { LONGEST_CATCH_UP_US = 100000 };

void sim_pacer_tick(void *context, const Simulator *simulator)
{
    SimPacer *pacer = context;

    if (pacer->watch && simulator->ticks % (SIM_WATCH_FRAME_MS / TICK_MS) == 0)
        hand_watch_poll(pacer->watch);
    if (!pacer->speed)
        return;

    int64_t now_us = clock_now_us();

    pacer->due_us =
        int64_max(pacer->due_us, now_us - LONGEST_CATCH_UP_US) + TICK_MS * 1000 / pacer->speed;
    if (pacer->due_us - now_us >= 1000)
        clock_sleep_ms((pacer->due_us - now_us) / 1000);
}
