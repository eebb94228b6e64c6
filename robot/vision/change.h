/* What has changed between two views, sample by sample. Every layer runs from 0 to 1. */
#pragma once

#include "board/position.h"
#include "robot/vision/background.h"

typedef struct Contents {
    SampleMap objects;   /* 1 where something stands. */
    SampleMap whiteness; /* 1 where it is as light as White's pieces, 0 as dark as Black's. */
} Contents;

typedef struct Difference {
    SampleMap any;  /* Sensitive enough for a pale piece on pale wood: for testing a hypothesis. */
    SampleMap firm; /* Only what is beyond doubt: for raising an alarm. */
} Difference;

typedef struct Change {
    Difference amount;
    SampleMap leaving; /* 1 where the sample has become more like bare board, 0 where less. */
    Contents before, now;
    Bitboard occluded; /* Squares whose edges no longer show: a hand hides them, but a shadow does
                          not. */
    Bitboard unknown;  /* Squares whose earlier look was hidden; only the present one counts. */
    Bitboard ignored;  /* Squares whose change was there already when a move was last accepted. */
} Change;

/* How much a sample looks like part of a piece of this colour. */
static inline float contents_tone(const Contents *contents, int index, Color color)
{
    return color == WHITE ? contents->whiteness.at[index] : 1 - contents->whiteness.at[index];
}

/* The lightness of each side's pieces, above that of the board around them. */
typedef struct PieceLightness {
    float of[COLORS];
} PieceLightness;

PieceLightness piece_lightness_measure(const RectifiedView *view, const BackgroundModel *background,
                                       const Position *position);

/* The views must be lit alike. Noise and slight misalignment are allowed for. */
void difference_measure(Difference *difference, const RectifiedView *before,
                        const RectifiedView *now);

/* Fills in the other layers, once `amount` and `unknown` are set. */
void change_describe(Change *change, const RectifiedView *before, const RectifiedView *now,
                     const PieceLightness *tones);
