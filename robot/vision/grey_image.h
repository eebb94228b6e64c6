/* A picture's brightness, shrunk and slightly blurred, in which to look for corners. */
#pragma once

#include "robot/vision/homography.h"
#include "robot/vision/image.h"

typedef struct GreyImage {
    int width, height;
    int shrink;      /* Picture pixels to one of these, each way. */
    int16_t *levels; /* 0 to 1020. */
} GreyImage;

bool grey_from_image(GreyImage *out, const Image *image, int shrink, Error *error);
void grey_free(GreyImage *grey);

/* The level at a point given in the picture's pixels; negative outside it. */
float grey_at(const GreyImage *grey, Vec2 point);

/* Where a point in these pixels lies in the picture. Whole numbers are the centres of pixels. */
static inline Vec2 grey_to_picture(const GreyImage *grey, Vec2 point)
{
    float shrink = (float)grey->shrink;

    return (Vec2){(point.x + 0.5f) * shrink - 0.5f, (point.y + 0.5f) * shrink - 0.5f};
}
