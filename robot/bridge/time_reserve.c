#include "robot/bridge/time_reserve.h"

#include <inttypes.h>
#include <stdio.h>

#include "board/movegen.h"

enum {
    MARGIN_MS = 250,   /* For the pipes and a busy machine. */
    CUSHION_MS = 2000, /* Of a clock, which is never spent on waiting for the arm. */
    HORIZON_MOVES = 25,
    LEAST_SHARE = 5 /* The engine keeps a fifth of the time, however slow the arm. */
};

static int most_transfers(const Position *position)
{
    MoveList list;

    movegen_all(position, &list);
    for (int i = 0; i < list.count; i++) {
        if (move_is_capture(position, list.moves[i]) || move_kind(list.moves[i]) > MOVE_DOUBLE_STEP)
            return 2;
    }
    return 1;
}

static int64_t less(int64_t time_ms, int64_t reserved_ms)
{
    return int64_min(time_ms,
                     int64_max(int64_max(time_ms - reserved_ms, time_ms / LEAST_SHARE), 1));
}

/* The increment pays for the arm first. Waiting takes only a share of the clock, so never all. */
static int64_t reserve_on_clock(Limits *limits, int64_t now_ms, int64_t later_ms)
{
    int moves = limits->moves_to_go ? int_min(limits->moves_to_go, HORIZON_MOVES) : HORIZON_MOVES;
    int64_t spare_ms = int64_max(limits->time_ms - CUSHION_MS, 0);
    int64_t deadline_ms =
        int64_min(spare_ms * 3 / 4, 3 * spare_ms / (moves + 2) + limits->increment_ms);

    limits->time_ms =
        less(limits->time_ms, now_ms + (moves - 1) * int64_max(later_ms - limits->increment_ms, 0));
    limits->increment_ms = int64_max(limits->increment_ms - later_ms, 0);
    return deadline_ms;
}

TimeReserve time_reserve_plan(const Limits *limits, const Position *position, int64_t transfer_ms)
{
    TimeReserve reserve = {*limits, NO_DEADLINE};
    int64_t arm_ms = most_transfers(position) * transfer_ms;

    if (limits->on_clock)
        reserve.deadline_ms = reserve_on_clock(&reserve.limits, arm_ms, transfer_ms);
    if (limits->movetime_ms) {
        int64_t deadline_ms = less(limits->movetime_ms, MARGIN_MS);

        reserve.limits.movetime_ms = less(deadline_ms, arm_ms);
        reserve.deadline_ms =
            limits->on_clock ? int64_min(reserve.deadline_ms, deadline_ms) : deadline_ms;
    }
    return reserve;
}

void time_reserve_format_go(TextBuffer *out, const char *arguments, Color mover,
                            const Limits *limits)
{
    text_buffer_add(out, "go");
    for (Word word; (word = word_next(&arguments)).length > 0;) {
        const int64_t *value =
            word_is(word, "movetime")                           ? &limits->movetime_ms
            : word_is(word, mover == WHITE ? "wtime" : "btime") ? &limits->time_ms
            : word_is(word, mover == WHITE ? "winc" : "binc")   ? &limits->increment_ms
                                                                : NULL;
        const char *rest = arguments;
        int64_t given = 0;
        char number[24];

        text_buffer_add_char(out, ' ');
        text_buffer_add_bytes(out, word.start, (size_t)word.length);
        if (value && word_to_integer(word_next(&rest), 1, INT64_MAX, &given)) {
            snprintf(number, sizeof number, " %" PRId64, int64_min(*value, given));
            text_buffer_add(out, number);
            arguments = rest;
        }
    }
}
