/* The ChESS detector of Bennett and Lasenby, which compares sixteen samples on a ring. */
#include "robot/vision/x_corners.h"

#include <stdlib.h>

enum { RING = 16, RADIUS = 5, PEAK_RADIUS = 3, MIN_STRENGTH = 24 };

static const int ring_x[RING] = {5, 5, 4, 2, 0, -2, -4, -5, -5, -5, -4, -2, 0, 2, 4, 5};

static int ring_offset(const GreyImage *grey, int index)
{
    return ring_x[(index + 3 * RING / 4) % RING] * grey->width + ring_x[index];
}

static inline int16_t magnitude(int16_t value)
{
    return (int16_t)(value < 0 ? -value : value);
}

/*
 * At a crossing, opposite samples agree and those a quarter turn apart differ. An edge fails the
 * first test; a stripe passes both, but its centre is unlike the ring's mean.
 */
static void respond_in_row(int16_t *restrict out, int16_t *restrict ring_sum, const GreyImage *grey,
                           int y)
{
    const int16_t *row = grey->levels + y * grey->width;
    int end = grey->width - RADIUS;

    for (int i = 0; i < RING / 4; i++) {
        int across = ring_offset(grey, i);
        int along = ring_offset(grey, i + RING / 4);

        for (int x = RADIUS; x < end; x++) {
            int16_t a = row[x + across], b = row[x - across];
            int16_t c = row[x + along], d = row[x - along];

            out[x] = (int16_t)(out[x] + magnitude((int16_t)(a + b - c - d)) -
                               magnitude((int16_t)(a - b)) - magnitude((int16_t)(c - d)));
            ring_sum[x] = (int16_t)(ring_sum[x] + a + b + c + d);
        }
    }
    /* Half the published weight, since many boards have lines drawn between their squares. */
    for (int x = RADIUS; x < end; x++)
        out[x] = (int16_t)(out[x] - magnitude((int16_t)(ring_sum[x] - RING * row[x])) / 2);
}

static bool is_peak(const int16_t *response, int width)
{
    for (int dy = -PEAK_RADIUS; dy <= PEAK_RADIUS; dy++) {
        for (int dx = -PEAK_RADIUS; dx <= PEAK_RADIUS; dx++) {
            int offset = dy * width + dx;

            if (response[offset] > *response || (response[offset] == *response && offset < 0))
                return false;
        }
    }
    return true;
}

static XCorner describe(const GreyImage *grey, const int16_t *response, int x, int y)
{
    XCorner crossing = {.strength = *response};
    Vec2 moment = {0, 0};
    float mass = 0;

    for (int dy = -PEAK_RADIUS; dy <= PEAK_RADIUS; dy++) {
        for (int dx = -PEAK_RADIUS; dx <= PEAK_RADIUS; dx++) {
            float weight = (float)int_max(response[dy * grey->width + dx] - *response / 4, 0);

            moment = vec2_along(moment, vec2_at(dx, dy), weight);
            mass += weight;
        }
    }
    crossing.at = grey_to_picture(grey, vec2_along(vec2_at(x, y), moment, 1 / mass));
    for (int i = 0; i < RING; i++) {
        Vec2 doubled = vec2_at(ring_x[2 * i % RING], ring_x[(2 * i + 3 * RING / 4) % RING]);

        crossing.tilt = vec2_along(crossing.tilt, doubled,
                                   grey->levels[y * grey->width + x + ring_offset(grey, i)]);
    }
    return crossing;
}

static bool would_keep(const XCorners *crossings, int strength)
{
    return strength >= MIN_STRENGTH && (crossings->count < MAX_X_CORNERS ||
                                        strength > crossings->items[MAX_X_CORNERS - 1].strength);
}

static void insert(XCorners *crossings, XCorner crossing)
{
    crossings->count = int_min(crossings->count + 1, MAX_X_CORNERS);

    int at = crossings->count - 1;

    for (; at > 0 && crossings->items[at - 1].strength < crossing.strength; at--)
        crossings->items[at] = crossings->items[at - 1];
    crossings->items[at] = crossing;
}

bool x_corners_find(XCorners *out, const GreyImage *grey, Error *error)
{
    int width = grey->width;
    int count = width * grey->height;
    int16_t *responses = calloc(2 * (size_t)count + 1, sizeof *responses);

    if (!responses)
        return error_set(error, "there is no memory to study the picture");
    for (int y = RADIUS; y < grey->height - RADIUS; y++)
        respond_in_row(responses + y * width, responses + count + y * width, grey, y);
    out->count = 0;
    for (int y = RADIUS; y < grey->height - RADIUS; y++) {
        for (int x = RADIUS; x < width - RADIUS; x++) {
            const int16_t *response = responses + y * width + x;

            if (would_keep(out, *response) && is_peak(response, width))
                insert(out, describe(grey, response, x, y));
        }
    }
    free(responses);
    return true;
}

const XCorner *x_corners_nearest(const XCorners *crossings, Vec2 point, float reach, Vec2 tilt)
{
    const XCorner *nearest = NULL;
    float least = reach * reach;

    for (int i = 0; i < crossings->count; i++) {
        const XCorner *crossing = &crossings->items[i];
        Vec2 gap = vec2_minus(crossing->at, point);

        if (vec2_dot(gap, gap) < least && vec2_dot(crossing->tilt, tilt) >= 0) {
            least = vec2_dot(gap, gap);
            nearest = crossing;
        }
    }
    return nearest;
}
