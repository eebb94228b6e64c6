#include "search/correction_history.h"

#include "search/history.h"

enum { KINDS = 5 };

typedef struct CorrectionEntries {
    int16_t *of[KINDS];
} CorrectionEntries;

static CorrectionEntries entries_for(CorrectionHistory *corrections, const StackFrame *frame)
{
    const Position *position = &frame->position;
    Color us = position->side;
    Piece moved = frame[-1].move ? frame[-1].moved : us; /* For a pass, a pawn to a1 stands in. */
    Square to = move_to(frame[-1].move);

    return (CorrectionEntries){{
        &corrections->by_pawns[position->pawn_key % CORRECTION_SLOTS][us],
        &corrections->by_non_pawns[WHITE][position->non_pawn_key[WHITE] % CORRECTION_SLOTS][us],
        &corrections->by_non_pawns[BLACK][position->non_pawn_key[BLACK] % CORRECTION_SLOTS][us],
        &corrections->by_moves[frame[-2].moved][move_to(frame[-2].move)][moved][to],
        &corrections->by_moves[frame[-3].moved][move_to(frame[-3].move)][moved][to],
    }};
}

Score correction_for(CorrectionHistory *corrections, const StackFrame *frame)
{
    CorrectionEntries entries = entries_for(corrections, frame);
    const int weights[KINDS] = {CORRECTION_BY_PAWNS, CORRECTION_BY_NON_PAWNS,
                                CORRECTION_BY_NON_PAWNS, CORRECTION_BY_LAST_MOVES,
                                CORRECTION_BY_EARLIER_MOVES};
    int sum = 0;

    for (int i = 0; i < KINDS; i++)
        sum += weights[i] * *entries.of[i];
    return sum / CORRECTION_LIMIT;
}

void correction_prefetch(CorrectionHistory *corrections, const StackFrame *frame)
{
    CorrectionEntries entries = entries_for(corrections, frame);

    for (int i = 0; i < KINDS; i++)
        __builtin_prefetch(entries.of[i]);
}

void correction_update(CorrectionHistory *corrections, const StackFrame *frame, Score eval_error,
                       int depth)
{
    CorrectionEntries entries = entries_for(corrections, frame);
    int bonus = int_clamp(eval_error * depth * CORRECTION_RATE / 128, -CORRECTION_LIMIT / 4,
                          CORRECTION_LIMIT / 4);

    for (int i = 0; i < KINDS; i++)
        history_apply_bonus(entries.of[i], bonus, CORRECTION_LIMIT);
}
