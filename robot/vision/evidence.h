/* Weighs the hypothesis that the board has gone from one position to another, against what changed.
 */
#pragma once

#include "robot/vision/change.h"
#include "robot/vision/silhouette.h"

/* What is known of one frame, whichever hypothesis is being weighed. */
typedef struct Evidence {
    const ChangeMaps *change;
    const Position *before;
    Parallax parallax;
    Bitboard cover[VIEW_PIXELS]; /* The squares whose pieces covered each pixel before. */
} Evidence;

typedef struct HypothesisScore {
    float score;   /* Change explained, less change expected in vain; about 1 for each piece. */
    float weakest; /* The share of the expected change that was seen, on its worst square. */
} HypothesisScore;

/* The change and the position must outlive the evidence. */
void evidence_init(Evidence *evidence, const ChangeMaps *change, const Position *before,
                   const Parallax *parallax);

HypothesisScore evidence_score(const Evidence *evidence, const Position *after);

/* Whether a square has lost most of the colour of the piece that stood on it. */
bool evidence_piece_has_gone(const Evidence *evidence, Square square);

/* Squares whose change a hypothesis does not explain. */
typedef struct Residuals {
    Bitboard minor_changes; /* Changed at all, as by a nudge or the edge of a shadow. */
    Bitboard strays;        /* Those of them where something has come, gone or been covered. */
    Bitboard hand;          /* Under fingers, or whatever else reaches in over the board's edge. */
} Residuals;

/* `after` may equal `before`. */
Residuals evidence_residuals(const Evidence *evidence, const Position *after);

/* The squares that the pieces which differ, or their shadows, may reach into. */
Bitboard evidence_reach(const Evidence *evidence, const Position *after);
