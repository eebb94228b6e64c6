/* Weighs the idea that the board has gone from one position to another, against what changed. */
#pragma once

#include "robot/vision/change.h"
#include "robot/vision/silhouette.h"

/* What is known of one frame, whichever idea is being weighed. */
typedef struct Evidence {
    const Change *change;
    const Position *before;
    Lean lean;
    Bitboard cover[VIEW_SAMPLES]; /* The squares whose pieces covered each sample before. */
} Evidence;

typedef struct Fit {
    float score;   /* Change explained, less change expected in vain; about 1 for each piece. */
    float weakest; /* The share of the expected change that was seen, on its worst square. */
} Fit;

/* The change and the position must outlive the evidence. */
void evidence_init(Evidence *evidence, const Change *change, const Position *before,
                   const Lean *lean);

Fit evidence_weigh(const Evidence *evidence, const Position *after);

/* Squares whose change an idea does not explain. */
typedef struct Leftovers {
    Bitboard smudges; /* Changed at all, as by a nudge or the edge of a shadow. */
    Bitboard strays;  /* Those of them where something has come, gone or been covered. */
} Leftovers;

/* `after` may equal `before`. */
Leftovers evidence_leftovers(const Evidence *evidence, const Position *after);

/* The squares that the pieces which differ, or their shadows, may reach into. */
Bitboard evidence_reach(const Evidence *evidence, const Position *after);
