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

/* A colour less that of the board there, midway between its two, which takes out the light. */
static inline Features background_relative(const BackgroundModel *background, Square square,
                                           const Features *look)
{
    const Features *own = &background->features[square];
    const Features *beside = &background->features[square_file(square) ? square - 1 : square + 1];
    Features relative = *look;

    for (int i = 0; i < COLOR_FEATURES; i++)
        relative.of[i] -= (own->of[i] + beside->of[i]) / 2;
    return relative;
}
