/* Points in a plane, and the perspective map from one plane to another. */
#pragma once

#include <math.h>
#include <stdbool.h>

typedef struct Spot {
    float x, y;
} Spot;

static inline Spot spot_at(int x, int y)
{
    return (Spot){(float)x, (float)y};
}

static inline Spot spot_minus(Spot a, Spot b)
{
    return (Spot){a.x - b.x, a.y - b.y};
}

/* `from` plus `times` steps. */
static inline Spot spot_along(Spot from, Spot step, float times)
{
    return (Spot){from.x + step.x * times, from.y + step.y * times};
}

static inline float spot_dot(Spot a, Spot b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float spot_cross(Spot a, Spot b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float spot_length(Spot a)
{
    return sqrtf(spot_dot(a, a));
}

static inline float spot_distance(Spot a, Spot b)
{
    return spot_length(spot_minus(a, b));
}

typedef struct Homography {
    double m[3][3];
} Homography;

typedef struct SpotPair {
    Spot from, to;
} SpotPair;

enum { MAX_SPOT_PAIRS = 512 };

/* The result is always finite: a point on the horizon lands very far away. */
Spot homography_apply(const Homography *map, Spot spot);
Homography homography_inverse(const Homography *map);

/* Least squares. False if there are under four pairs, or they lie on a line. */
bool homography_fit(Homography *out, const SpotPair *pairs, int count);

/* Fits, drops the pairs that lie far off the fit, and fits again. Updates `count`. */
bool homography_fit_robustly(Homography *out, SpotPair *pairs, int *count);
