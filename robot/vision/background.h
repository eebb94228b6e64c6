/* How each square would look with nothing on it, worked out from a view with pieces. */
#pragma once

#include "robot/vision/rectified_view.h"

typedef struct BackgroundModel {
    Features features[SQUARES];
    float grain[2]; /* How far a bare pixel usually strays from its square's look, by parity. */
} BackgroundModel;

void background_estimate(BackgroundModel *background, const RectifiedView *view);

/* How unlike its bare square a pixel looks, beyond what the square's own edges account for. */
float background_distance(const BackgroundModel *background, const RectifiedView *view, int x,
                          int y);

/* For each pixel, from 0 if it shows bare board to 1 if it clearly shows something else. */
void background_mark_objects(PixelMap *objects, const BackgroundModel *background,
                             const RectifiedView *view);

/* Midway between a square and its neighbour of the other colour: a measure of the light there. */
static inline float background_mean_lightness(const BackgroundModel *background, Square square)
{
    Square beside = square_file(square) ? square - 1 : square + 1;

    return (background->features[square].of[LIGHTNESS] +
            background->features[beside].of[LIGHTNESS]) /
           2;
}
