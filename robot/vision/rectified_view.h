/* The board as seen from straight above, at a fixed number of pixels to a square. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"
#include "robot/vision/pixel_map.h"

/*
 * LIGHTNESS is a logarithm and the two hues are ratios, so a change of light only adds to them.
 * RELIEF is the strength of edges inside a square, which shows a pale piece on pale wood.
 */
enum { LIGHTNESS, REDNESS, YELLOWNESS, RELIEF, FEATURES, COLOR_FEATURES = RELIEF };

typedef struct Features {
    float of[FEATURES];
} Features;

/* Rows run from rank 1. A smaller board leaves the rest of each array zero. */
typedef struct RectifiedView {
    int files, ranks;
    Features features[VIEW_PIXELS];
    float slopes[VIEW_PIXELS]; /* Change of lightness from one pixel to the next. */
} RectifiedView;

void view_rectify(RectifiedView *view, const Image *image, const Grid *grid);

/* The usual look of the middle of a square. */
Features view_middle_features(const RectifiedView *view, Square square);
void view_copy_square(RectifiedView *to, const RectifiedView *from, Square square);

static inline Bitboard view_area(const RectifiedView *view)
{
    return geometry_of(view->files, view->ranks)->area;
}

/* Which of the two colours a square has; a1 may be either. */
static inline int square_parity(Square square)
{
    return (square_file(square) + square_rank(square)) & 1;
}

static inline Features features_minus(const Features *a, const Features *b)
{
    Features difference;

    for (int i = 0; i < FEATURES; i++)
        difference.of[i] = a->of[i] - b->of[i];
    return difference;
}

/* Over lightness and the two hues. */
static inline float color_dot(const Features *a, const Features *b)
{
    float sum = 0;

    for (int i = 0; i < COLOR_FEATURES; i++)
        sum += a->of[i] * b->of[i];
    return sum;
}

static inline float features_distance(const Features *a, const Features *b)
{
    float sum = 0;

    for (int i = 0; i < FEATURES; i++)
        sum += (a->of[i] - b->of[i]) * (a->of[i] - b->of[i]);
    return sqrtf(sum);
}

/* Lightness as the eye has it, to which yellow is much lighter than blue. */
float features_luminance(const Features *features);

/* Each feature's own median. At most CELL * CELL looks. */
Features features_median(const Features *features, int count);
