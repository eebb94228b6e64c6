/* Rigid transforms: a rotation, and then a shift. */
#pragma once

#include "robot/math/point.h"

typedef struct Transform {
    Point x, y, z; /* Where the unit vectors go. */
    Point shift;
} Transform;

static inline Transform transform_identity(void)
{
    return (Transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

static inline Point transform_direction(const Transform *t, Point v)
{
    return point_add(point_add(point_scale(t->x, v.x), point_scale(t->y, v.y)),
                     point_scale(t->z, v.z));
}

static inline Point transform_point(const Transform *t, Point p)
{
    return point_add(transform_direction(t, p), t->shift);
}

/* `inner` first, and then `outer`. */
static inline Transform transform_compose(const Transform *outer, Transform inner)
{
    return (Transform){transform_direction(outer, inner.x), transform_direction(outer, inner.y),
                       transform_direction(outer, inner.z), transform_point(outer, inner.shift)};
}

/* Rodrigues' formula, about a unit axis through `pivot`. */
static inline Transform transform_rotation(Point axis, Point pivot, double angle)
{
    double c = cos(angle);
    Point s = point_scale(axis, sin(angle)), k = point_scale(axis, 1 - c);
    Transform t = {point_add(point_scale(k, axis.x), (Point){c, s.z, -s.y}),
                   point_add(point_scale(k, axis.y), (Point){-s.z, c, s.x}),
                   point_add(point_scale(k, axis.z), (Point){s.y, -s.x, c}),
                   {0, 0, 0}};

    t.shift = point_subtract(pivot, transform_direction(&t, pivot));
    return t;
}
