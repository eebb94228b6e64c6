#include "robot/vision/lattice.h"

#include <stdlib.h>

#include "robot/vision/numbers.h"

enum { SIDE = 2 * LATTICE_REACH + 1, MIN_SQUARE_PIXELS = 8 };

/* How far a crossing may lie from where it is expected, in squares. */
static const float TOLERANCE = 0.18f;

float square_side_at(const Homography *to_picture, Vec2 point)
{
    Vec2 here = homography_apply(to_picture, point);

    return float_min(
        vec2_distance(here, homography_apply(to_picture, (Vec2){point.x + 1, point.y})),
        vec2_distance(here, homography_apply(to_picture, (Vec2){point.x, point.y + 1})));
}

/* Neighbours are joined by an edge that is light on the same side all the way. */
static bool are_joined(const XCorner *a, const XCorner *b, const GreyImage *grey)
{
    Vec2 step = vec2_minus(b->at, a->at);
    Vec2 aside = {-step.y, step.x};
    float least = INFINITY;
    float most = -INFINITY;

    for (int i = 1; i <= 5; i++) {
        Vec2 on_edge = vec2_along(a->at, step, (float)i / 6);
        float contrast = grey_at(grey, vec2_along(on_edge, aside, 0.15f)) -
                         grey_at(grey, vec2_along(on_edge, aside, -0.15f));

        least = float_min(least, contrast);
        most = float_max(most, contrast);
    }
    return least > 0.25f * most || most < 0.25f * least;
}

/* The nearest neighbour that lies well off the line of `avoided`, which may be zero. */
static const XCorner *neighbour_of(const XCorner *seed, Vec2 avoided, const XCorners *crossings,
                                   const GreyImage *grey)
{
    const XCorner *nearest = NULL;
    float least = INFINITY;

    for (int i = 0; i < crossings->count; i++) {
        const XCorner *other = &crossings->items[i];
        Vec2 step = vec2_minus(other->at, seed->at);
        float length = vec2_length(step);

        if (length < least && length >= (float)(MIN_SQUARE_PIXELS * grey->shrink) &&
            4 * other->strength > seed->strength && vec2_dot(seed->tilt, other->tilt) < 0 &&
            fabsf(vec2_cross(step, avoided)) >= 0.6f * length * vec2_length(avoided) &&
            are_joined(seed, other, grey)) {
            least = length;
            nearest = other;
        }
    }
    return nearest;
}

static bool plant(Lattice *lattice, const XCorner *seed, const XCorners *crossings,
                  const GreyImage *grey)
{
    const XCorner *first = neighbour_of(seed, (Vec2){0, 0}, crossings, grey);

    if (!first)
        return false;

    Vec2 step = vec2_minus(first->at, seed->at);
    const XCorner *second = neighbour_of(seed, step, crossings, grey);

    if (!second)
        return false;

    const XCorner *opposite = x_corners_nearest(crossings, vec2_along(second->at, step, 1),
                                                TOLERANCE * vec2_length(step), seed->tilt);

    if (!opposite)
        return false;

    /* A picture's y runs downward, so anticlockwise has a negative cross product. */
    bool anticlockwise = vec2_cross(step, vec2_minus(second->at, seed->at)) < 0;

    lattice->nodes[0] = (PointPair){{0, 0}, seed->at};
    lattice->nodes[1] = (PointPair){{1, 0}, (anticlockwise ? first : second)->at};
    lattice->nodes[2] = (PointPair){{0, 1}, (anticlockwise ? second : first)->at};
    lattice->nodes[3] = (PointPair){{1, 1}, opposite->at};
    lattice->count = 4;
    return homography_fit(&lattice->to_picture, lattice->nodes, lattice->count);
}

/* In king moves, from the nearest of the first `count` nodes. */
static float steps_from_known(const Lattice *lattice, int count, Vec2 node)
{
    float least = INFINITY;

    for (int i = 0; i < count; i++) {
        Vec2 gap = vec2_minus(node, lattice->nodes[i].from);

        least = float_min(least, float_max(fabsf(gap.x), fabsf(gap.y)));
    }
    return least;
}

/* Adds the crossings found up to `stride` nodes beyond the known ones; false if there are none. */
static bool spread(Lattice *lattice, float stride, const XCorner *seed, const XCorners *crossings)
{
    int known = lattice->count;

    for (int i = 0; i < SIDE * SIDE; i++) {
        Vec2 node = vec2_at(i % SIDE - LATTICE_REACH, i / SIDE - LATTICE_REACH);
        float steps = steps_from_known(lattice, known, node);

        if (steps == 0 || steps > stride)
            continue;

        Vec2 tilt = vec2_along((Vec2){0, 0}, seed->tilt, (i % SIDE + i / SIDE) % 2 ? -1 : 1);
        const XCorner *found =
            x_corners_nearest(crossings, homography_apply(&lattice->to_picture, node),
                              TOLERANCE * square_side_at(&lattice->to_picture, node), tilt);

        if (found && 8 * found->strength > seed->strength)
            lattice->nodes[lattice->count++] = (PointPair){node, found->at};
    }
    return lattice->count > known;
}

bool lattice_grow(Lattice *out, const XCorner *seed, const XCorners *crossings,
                  const GreyImage *grey)
{
    if (!plant(out, seed, crossings, grey))
        return false;
    while (spread(out, 1, seed, crossings) || spread(out, 2, seed, crossings)) {
        if (!homography_fit(&out->to_picture, out->nodes, out->count))
            return false;
    }
    return homography_fit_robustly(&out->to_picture, out->nodes, &out->count);
}
