/* Whether a camera's view of the board is good enough to read moves from, and what to change. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"

typedef struct QualityCheck {
    bool good;
    const char *text; /* Static, such as "good" or "too dark: add a lamp". */
} QualityCheck;

typedef struct PictureQuality {
    QualityCheck light, angle, focus;

    /* The measurements behind them. */
    float brightness;    /* Of the light squares, from 0 to 255. */
    float tilt_degrees;  /* From overhead. */
    float square_pixels; /* The shortest side of any square. */
    float edge_width;    /* Of the blur between two squares, as a share of a square. */
} PictureQuality;

/* The board may hold any pieces. A grid that is off the squares fails `focus`, and says so. */
PictureQuality picture_quality_assess(const Image *image, const Grid *grid);
