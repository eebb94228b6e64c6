/* A place in the arm's frame, in millimetres: x to the arm's right, y forward, z up. */
#pragma once

#include <math.h>

typedef struct Point {
    double x, y, z;
} Point;

static inline Point point_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Point point_subtract(Point a, Point b)
{
    return (Point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Point point_scale(Point a, double factor)
{
    return (Point){a.x * factor, a.y * factor, a.z * factor};
}

static inline double point_dot(Point a, Point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Point point_cross(Point a, Point b)
{
    return (Point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/* `a` at 0, and `b` at 1. */
static inline Point point_between(Point a, Point b, double share)
{
    return point_add(a, point_scale(point_subtract(b, a), share));
}

static inline Point point_at_height(Point a, double z)
{
    return (Point){a.x, a.y, z};
}

static inline double point_distance(Point a, Point b)
{
    Point d = point_subtract(a, b);

    return sqrt(d.x * d.x + d.y * d.y + d.z * d.z);
}

/* As seen from above. */
static inline double point_distance_across(Point a, Point b)
{
    return point_distance(a, point_at_height(b, a.z));
}

static inline double radians_of(double degrees)
{
    return degrees * (M_PI / 180);
}

static inline double degrees_of(double radians)
{
    return radians * (180 / M_PI);
}
