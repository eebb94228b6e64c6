/* Correction history: how far searches have differed from the evaluation in similar positions. */
#pragma once

#include "search/frame.h"

enum { CORRECTION_SLOTS = 8192 };

typedef struct Corrections {
    int16_t by_pawns[CORRECTION_SLOTS][COLORS];
    int16_t by_officers[COLORS][CORRECTION_SLOTS][COLORS];
    PieceToTable by_last_moves[PIECES + 1][SQUARES];
} Corrections;

/* What to add to the static evaluation. */
Score correction_for(Corrections *corrections, const Frame *frame);
void correction_prefetch(Corrections *corrections, const Frame *frame);

/* `surprise` is the search's score less the corrected evaluation. */
void correction_learn(Corrections *corrections, const Frame *frame, Score surprise, int depth);
