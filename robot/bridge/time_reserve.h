/* Shares a move's time between the engine and the arm, so that the bridge never loses on time. */
#pragma once

#include "board/base/text_buffer.h"
#include "uci/parse.h"

enum { NO_DEADLINE = -1 };

typedef struct TimeReserve {
    Limits limits;       /* For the engine: what the arm leaves of the time. */
    int64_t deadline_ms; /* From the `go`, after which `bestmove` no longer waits for the arm. */
} TimeReserve;

/* `transfer_ms` is the longest that the arm takes to move one piece. */
TimeReserve time_reserve_plan(const Limits *limits, const Position *position, int64_t transfer_ms);

/* Adds a `go` command with these arguments, but with the mover's times from `limits`. */
void time_reserve_format_go(TextBuffer *out, const char *arguments, Color mover,
                            const Limits *limits);
