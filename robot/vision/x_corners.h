/* The X-shaped corners where two light and two dark squares meet. */
#pragma once

#include "robot/vision/grey_image.h"

enum { MAX_X_CORNERS = 400 };

typedef struct XCorner {
    Vec2 at;   /* In the picture's pixels. */
    Vec2 tilt; /* Twice the direction of the light diagonal: neighbours' tilts are opposed. */
    int strength;
} XCorner;

/* The strongest come first. Some are false, and some true ones are missing. */
typedef struct XCorners {
    int count;
    XCorner items[MAX_X_CORNERS];
} XCorners;

bool x_corners_find(XCorners *out, const GreyImage *grey, Error *error);

/* The nearest within `reach` whose tilt agrees with the one given (any, if it is zero), or NULL. */
const XCorner *x_corners_nearest(const XCorners *crossings, Vec2 point, float reach, Vec2 tilt);
