/* Correction history: how far searches have differed from the evaluation in similar positions. */
#pragma once

#include "search/stack_frame.h"

enum { CORRECTION_SLOTS = 8192 };

typedef struct CorrectionHistory {
    int16_t by_pawns[CORRECTION_SLOTS][COLORS];
    int16_t by_non_pawns[COLORS][CORRECTION_SLOTS][COLORS];
    PieceToTable by_moves[PIECES + 1][SQUARES]; /* The last move, after one of the two before. */
} CorrectionHistory;

/* What to add to the static evaluation. */
Score correction_for(CorrectionHistory *corrections, const StackFrame *frame);
void correction_prefetch(CorrectionHistory *corrections, const StackFrame *frame);

/* `surprise` is the search's score less the corrected evaluation. */
void correction_update(CorrectionHistory *corrections, const StackFrame *frame, Score eval_error,
                       int depth);
