#include "search/correction.h"

#include "search/history.h"

enum { KINDS = 4 };

typedef struct Counts {
    int16_t *of[KINDS];
} Counts;

static Counts counts_for(Corrections *corrections, const Frame *frame)
{
    const Position *position = &frame->position;
    Color us = position->side;
    PieceToTable *after_ours =
        &corrections->by_last_moves[frame[-2].moved][move_to(frame[-2].move)];

    return (Counts){{
        &corrections->by_pawns[position->pawn_key % CORRECTION_SLOTS][us],
        &corrections->by_officers[WHITE][position->officer_key[WHITE] % CORRECTION_SLOTS][us],
        &corrections->by_officers[BLACK][position->officer_key[BLACK] % CORRECTION_SLOTS][us],
        /* After a pass, a pawn move to a1 stands in. */
        &(*after_ours)[frame[-1].move ? frame[-1].moved : us][move_to(frame[-1].move)],
    }};
}

Score correction_for(Corrections *corrections, const Frame *frame)
{
    Counts counts = counts_for(corrections, frame);
    int sum = 0;

    for (int i = 0; i < KINDS; i++)
        sum += *counts.of[i];
    return sum * CORRECTION_WEIGHT / CORRECTION_LIMIT;
}

void correction_prefetch(Corrections *corrections, const Frame *frame)
{
    Counts counts = counts_for(corrections, frame);

    for (int i = 0; i < KINDS; i++)
        __builtin_prefetch(counts.of[i]);
}

void correction_learn(Corrections *corrections, const Frame *frame, Score surprise, int depth)
{
    Counts counts = counts_for(corrections, frame);
    int bonus = int_clamp(surprise * depth / 8, -CORRECTION_LIMIT / 4, CORRECTION_LIMIT / 4);

    for (int i = 0; i < KINDS; i++)
        history_nudge(counts.of[i], bonus, CORRECTION_LIMIT);
}
