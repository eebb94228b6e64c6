#include "search/history.h"

void history_reward_continuations(const Frame *frame, Move move, int bonus)
{
    Piece piece = piece_at(&frame->position, move_from(move));

    for (int back = 1; back <= 4; back *= 2) {
        if (frame[-back].move != NO_MOVE)
            history_nudge(&(*frame[-back].replies)[piece][move_to(move)], bonus, HISTORY_LIMIT);
    }
}

void history_reward_quiet(History *history, const Frame *frame, Move move, int bonus)
{
    history_nudge(history_quiet_count(history, frame, move), bonus, HISTORY_LIMIT);
    history_reward_continuations(frame, move, bonus);
}

void history_reward_noisy(History *history, const Frame *frame, Move move, int bonus)
{
    history_nudge(history_noisy_count(history, &frame->position, move), bonus, HISTORY_LIMIT);
}
