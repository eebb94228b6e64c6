/* Points in a plane, and the perspective map from one plane to another. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* A point or a step: in pixels, or in squares of the board. */
typedef struct Vec2 {
    float x, y;
} Vec2;

static inline Vec2 vec2_at(int x, int y)
{
    return (Vec2){(float)x, (float)y};
}

static inline Vec2 vec2_minus(Vec2 a, Vec2 b)
{
    return (Vec2){a.x - b.x, a.y - b.y};
}

/* `from` plus `times` steps. */
static inline Vec2 vec2_along(Vec2 from, Vec2 step, float times)
{
    return (Vec2){from.x + step.x * times, from.y + step.y * times};
}

static inline float vec2_dot(Vec2 a, Vec2 b)
{
    return a.x * b.x + a.y * b.y;
}

static inline float vec2_cross(Vec2 a, Vec2 b)
{
    return a.x * b.y - a.y * b.x;
}

static inline float vec2_length(Vec2 a)
{
    return sqrtf(vec2_dot(a, a));
}

static inline float vec2_distance(Vec2 a, Vec2 b)
{
    return vec2_length(vec2_minus(a, b));
}

typedef struct Homography {
    double m[3][3];
} Homography;

typedef struct PointPair {
    Vec2 from, to;
} PointPair;

enum { MAX_POINT_PAIRS = 512 };

/* The result is always finite: a point on the horizon lands very far away. */
Vec2 homography_apply(const Homography *map, Vec2 point);
Homography homography_inverse(const Homography *map);

/* Least squares. False if there are under four pairs, or they lie on a line. */
bool homography_fit(Homography *out, const PointPair *pairs, int count);

/* Fits, drops the pairs that lie far off the fit, and fits again. Updates `count`. */
bool homography_fit_robustly(Homography *out, PointPair *pairs, int *count);
