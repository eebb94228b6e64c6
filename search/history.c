#include "search/history.h"

void history_age(History *history)
{
    for (int table = 0; table < COLORS * 2 * 2; table++) {
        int16_t *counts = history->quiet[table / 4][table / 2 % 2][table % 2];

        for (int i = 0; i < SQUARES * SQUARES; i++)
            counts[i] = (int16_t)(counts[i] * HISTORY_KEPT / 64);
    }
}

void history_update_continuations(const StackFrame *frame, Move move, int bonus)
{
    Piece piece = piece_at(&frame->position, move_from(move));

    for (int back = 1; back <= 4; back *= 2) {
        if (frame[-back].move != NO_MOVE)
            history_apply_bonus(&(*frame[-back].continuation)[piece][move_to(move)], bonus,
                                HISTORY_LIMIT);
    }
}

void history_update_quiet(History *history, const StackFrame *frame, Move move, int bonus)
{
    history_apply_bonus(history_quiet_entry(history, frame, move), bonus, HISTORY_LIMIT);
    history_update_continuations(frame, move, bonus);
}

void history_update_noisy(History *history, const StackFrame *frame, Move move, int bonus)
{
    history_apply_bonus(history_noisy_entry(history, &frame->position, move), bonus, HISTORY_LIMIT);
}
