/* The board as seen from straight above, at a fixed number of samples to a square. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"
#include "robot/vision/layer.h"

/*
 * LIGHTNESS is a logarithm and the two hues are ratios, so a change of light only adds to them.
 * RELIEF is the strength of edges inside a square, which shows a pale piece on pale wood.
 */
enum { LIGHTNESS, REDNESS, YELLOWNESS, RELIEF, FEATURES, COLOR_FEATURES = RELIEF };

typedef struct Look {
    float of[FEATURES];
} Look;

/* Rows run from rank 1. A smaller board leaves the rest of each array zero. */
typedef struct View {
    int files, ranks;
    Look looks[VIEW_SAMPLES];
    float slopes[VIEW_SAMPLES]; /* Change of lightness from one sample to the next. */
} View;

void view_take(View *view, const Image *image, const Grid *grid);

/* The usual look of the middle of a square. */
Look view_middle_look(const View *view, Square square);
void view_copy_square(View *to, const View *from, Square square);

static inline Bitboard view_area(const View *view)
{
    return geometry_of(view->files, view->ranks)->area;
}

/* Which of the two colours a square has; a1 may be either. */
static inline int square_parity(Square square)
{
    return (square_file(square) + square_rank(square)) & 1;
}

static inline float look_distance(const Look *a, const Look *b)
{
    float sum = 0;

    for (int i = 0; i < FEATURES; i++)
        sum += (a->of[i] - b->of[i]) * (a->of[i] - b->of[i]);
    return sqrtf(sum);
}

/* Each feature's own median. At most CELL * CELL looks. */
Look look_median(const Look *looks, int count);
