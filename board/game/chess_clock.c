#include "board/game/chess_clock.h"

#include <math.h>
#include <stdio.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

enum { MAX_BASE_MINUTES = 24 * 60, MAX_INCREMENT_SECONDS = 3600 };

bool time_control_parse(TimeControl *out, const char *text, Error *error)
{
    char copy[32];
    bool fits = strlcpy(copy, text, sizeof copy) < sizeof copy;
    char *plus = strchr(copy, '+');
    double minutes = 0;
    double seconds = 0;

    if (plus)
        *plus = '\0';
    if (!fits || !text_to_real(text_trim(copy), &minutes) ||
        (plus && !text_to_real(text_trim(plus + 1), &seconds)))
        return error_set(error, "the clock '%.40s' is not like 5+3 (minutes, and seconds a move)",
                         text);
    if (minutes < 0.001 || minutes > MAX_BASE_MINUTES || seconds < 0 ||
        seconds > MAX_INCREMENT_SECONDS)
        return error_set(error,
                         "the clock '%.40s' needs 0.001 to %d minutes and 0 to %d seconds a move",
                         text, MAX_BASE_MINUTES, MAX_INCREMENT_SECONDS);

    *out = (TimeControl){llround(minutes * 60000), llround(seconds * 1000)};
    return true;
}

TimeControlTag time_control_tag(TimeControl control)
{
    TimeControlTag tag = {"-"};

    if (control.base_ms > 0)
        snprintf(tag.text, sizeof tag.text, "%.10g+%.10g", (double)control.base_ms / 1000,
                 (double)control.increment_ms / 1000);
    return tag;
}

void chess_clock_init(ChessClock *clock, TimeControl control)
{
    *clock = (ChessClock){
        .timed = true, .control = control, .remaining_ms = {control.base_ms, control.base_ms}};
}

void chess_clock_stop(ChessClock *clock, int64_t now_ms)
{
    clock->remaining_ms[clock->side] = chess_clock_remaining_ms(clock, clock->side, now_ms);
    clock->running = false;
}

void chess_clock_start(ChessClock *clock, Color side, int64_t now_ms)
{
    chess_clock_stop(clock, now_ms);
    clock->running = clock->timed;
    clock->side = side;
    clock->started_at_ms = now_ms;
}

void chess_clock_press(ChessClock *clock, Color mover, int64_t now_ms)
{
    chess_clock_start(clock, opponent_of(mover), now_ms);
    clock->remaining_ms[mover] += clock->control.increment_ms;
}

int64_t chess_clock_remaining_ms(const ChessClock *clock, Color side, int64_t now_ms)
{
    int64_t used_ms = clock->running && clock->side == side ? now_ms - clock->started_at_ms : 0;

    return int64_max(clock->remaining_ms[side] - used_ms, 0);
}
