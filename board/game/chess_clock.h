/* A chess clock with a Fischer increment. It is told the time, and never reads it. */
#pragma once

#include "board/base/error.h"
#include "board/piece.h"

typedef struct TimeControl {
    int64_t base_ms, increment_ms;
} TimeControl;

/* Minutes and seconds of increment, as "5+3", "0.5+0.1" or "10". */
bool time_control_parse(TimeControl *out, const char *text, Error *error);

typedef struct TimeControlTag {
    char text[48];
} TimeControlTag;

/* As PGN's TimeControl tag has it: seconds, as "300+3", or "-" for none. */
TimeControlTag time_control_tag(TimeControl control);

/* {0} is an untimed clock, which ignores every call but chess_clock_init(). */
typedef struct ChessClock {
    bool timed, running;
    Color side; /* Whose time is running. */
    TimeControl control;
    int64_t remaining_ms[COLORS]; /* As of `started_at_ms`, for the running side. */
    int64_t started_at_ms;
} ChessClock;

/* Full time for both, and not yet running. */
void chess_clock_init(ChessClock *clock, TimeControl control);

void chess_clock_start(ChessClock *clock, Color side, int64_t now_ms);
void chess_clock_stop(ChessClock *clock, int64_t now_ms);

/* The mover gains the increment, and the opponent's time starts to run. */
void chess_clock_press(ChessClock *clock, Color mover, int64_t now_ms);

/* Never below 0. */
int64_t chess_clock_remaining_ms(const ChessClock *clock, Color side, int64_t now_ms);
