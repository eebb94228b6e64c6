/* The butterfly, capture and continuation histories: which moves tend to be good. */
#pragma once

#include <stdlib.h>

#include "search/params.h"
#include "search/stack_frame.h"

/* Every count stays within HISTORY_LIMIT either way. */
typedef struct History {
    int16_t quiet[COLORS][2][2][SQUARES * SQUARES]; /* By whether origin and target are attacked. */
    int16_t noisy[PIECES][SQUARES][PIECE_TYPES + 1];
    PieceToTable continuation[PIECES + 1][SQUARES]; /* The row of NO_PIECE serves passes. */
} History;

/* History gravity: the nearer a count is to its limit, the less it moves that way, so it never
 * overflows. */
static inline void history_apply_bonus(int16_t *count, int bonus, int limit)
{
    *count = (int16_t)(*count + bonus - *count * abs(bonus) / limit);
}

static inline int history_bonus(int depth)
{
    return int_clamp(HISTORY_BONUS_PER_DEPTH * depth - HISTORY_BONUS_OFFSET, 0, HISTORY_MAX_BONUS);
}

static inline int16_t *history_quiet_entry(History *history, const StackFrame *frame, Move move)
{
    return &history->quiet[frame->position.side][bitboard_has(frame->threats.any, move_from(move))]
                          [bitboard_has(frame->threats.any, move_to(move))][move_from_to(move)];
}

static inline int16_t *history_noisy_entry(History *history, const Position *position, Move move)
{
    return &history->noisy[piece_at(position, move_from(move))][move_to(move)]
                          [captured_type(position, move)];
}

/* The move's own record, and its record after the moves one, two and four plies back. */
static inline int history_of_quiet(History *history, const StackFrame *frame, Move move)
{
    Piece piece = piece_at(&frame->position, move_from(move));
    Square to = move_to(move);

    return *history_quiet_entry(history, frame, move) + (*frame[-1].continuation)[piece][to] +
           (*frame[-2].continuation)[piece][to] + (*frame[-4].continuation)[piece][to] / 2;
}

/* Aging: what was good some moves ago says less about the new root. */
void history_age(History *history);

/* A negative bonus is a penalty. */
void history_update_quiet(History *history, const StackFrame *frame, Move move, int bonus);
void history_update_noisy(History *history, const StackFrame *frame, Move move, int bonus);
void history_update_continuations(const StackFrame *frame, Move move, int bonus);
