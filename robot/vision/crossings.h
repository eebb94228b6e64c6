/* The X-shaped corners where two light and two dark squares meet. */
#pragma once

#include "robot/vision/grey.h"

enum { MAX_CROSSINGS = 400 };

typedef struct Crossing {
    Vec2 at;   /* In the picture's pixels. */
    Vec2 tilt; /* Twice the direction of the light diagonal: neighbours' tilts are opposed. */
    int strength;
} Crossing;

/* The strongest come first. Some are false, and some true ones are missing. */
typedef struct Crossings {
    int count;
    Crossing items[MAX_CROSSINGS];
} Crossings;

bool crossings_find(Crossings *out, const Grey *grey, Error *error);

/* The nearest within `reach` whose tilt agrees with the one given (any, if it is zero), or NULL. */
const Crossing *crossings_nearest(const Crossings *crossings, Vec2 point, float reach, Vec2 tilt);
