/* What has changed between two views, pixel by pixel. Every layer runs from 0 to 1. */
#pragma once

#include "board/position.h"
#include "robot/vision/background.h"

typedef struct Segmentation {
    PixelMap objects;   /* 1 where something stands. */
    PixelMap whiteness; /* 1 where it has the colour of White's pieces, 0 of Black's. */
} Segmentation;

typedef struct ChangeMask {
    PixelMap any;  /* Sensitive enough for a pale piece on pale wood: for testing a hypothesis. */
    PixelMap firm; /* Only what is beyond doubt: for raising an alarm. */
} ChangeMask;

typedef struct ChangeMaps {
    ChangeMask amount;
    PixelMap leaving; /* 1 where the pixel has become more like bare board, 0 where less. */
    PixelMap shadow;  /* 1 where the change is as soft as a shadow. */
    PixelMap bare; /* 1 where it is now much more like the board than like either side's pieces. */
    Segmentation before, now;
    Bitboard occluded; /* Squares whose edges no longer show: a hand hides them, but a shadow does
                          not. */
    Bitboard unknown;  /* Squares whose earlier look was hidden; only the present one counts. */
    Bitboard ignored;  /* Squares whose change was there already when a move was last accepted. */
} ChangeMaps;

/* How much a pixel looks like part of a piece of this colour. */
static inline float segmentation_tone(const Segmentation *segmentation, int index, Color color)
{
    return color == WHITE ? segmentation->whiteness.at[index]
                          : 1 - segmentation->whiteness.at[index];
}

/* The usual colour of each side's pieces, as background_relative() gives it. */
typedef struct PieceColors {
    Features of[COLORS];
} PieceColors;

PieceColors piece_colors_measure(const RectifiedView *view, const BackgroundModel *background,
                                 const Position *position);

/* The views must be lit alike. Noise and slight misalignment are allowed for. */
void change_mask_measure(ChangeMask *mask, const RectifiedView *before, const RectifiedView *now);

/* Fills in the other layers, once `amount` and `unknown` are set. */
void change_describe(ChangeMaps *change, const RectifiedView *before, const RectifiedView *now,
                     const PieceColors *colors);
