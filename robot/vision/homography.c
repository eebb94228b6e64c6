#include "robot/vision/homography.h"

#include <assert.h>

#include "robot/vision/numbers.h"

enum { UNKNOWNS = 8 };

Vec2 homography_apply(const Homography *map, Vec2 point)
{
    const float far = 1e6f;
    const double(*m)[3] = map->m;
    double scale = 1 / (m[2][0] * point.x + m[2][1] * point.y + m[2][2]);

    return (Vec2){
        clamped((float)((m[0][0] * point.x + m[0][1] * point.y + m[0][2]) * scale), -far, far),
        clamped((float)((m[1][0] * point.x + m[1][1] * point.y + m[1][2]) * scale), -far, far)};
}

/* Scale means nothing to a homography, so the adjugate serves. */
Homography homography_inverse(const Homography *map)
{
    const double(*m)[3] = map->m;
    Homography inverse;

    for (int i = 0; i < 3; i++) {
        for (int j = 0; j < 3; j++) {
            inverse.m[j][i] = m[(i + 1) % 3][(j + 1) % 3] * m[(i + 2) % 3][(j + 2) % 3] -
                              m[(i + 1) % 3][(j + 2) % 3] * m[(i + 2) % 3][(j + 1) % 3];
        }
    }
    return inverse;
}

static void add_equation(double normal[UNKNOWNS][UNKNOWNS + 1], const double row[UNKNOWNS + 1])
{
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int j = 0; j <= UNKNOWNS; j++)
            normal[i][j] += row[i] * row[j];
    }
}

/* Gauss-Jordan elimination; normal equations are positive definite and need no pivoting. */
static bool solve(double normal[UNKNOWNS][UNKNOWNS + 1])
{
    double diagonal[UNKNOWNS];

    for (int i = 0; i < UNKNOWNS; i++)
        diagonal[i] = normal[i][i];
    for (int i = 0; i < UNKNOWNS; i++) {
        double pivot = normal[i][i];

        if (!(pivot > 1e-11 * diagonal[i]))
            return false;
        for (int j = 0; j <= UNKNOWNS; j++)
            normal[i][j] /= pivot;
        for (int row = 0; row < UNKNOWNS; row++) {
            double factor = row == i ? 0 : normal[row][i];

            for (int j = 0; j <= UNKNOWNS; j++)
                normal[row][j] -= factor * normal[i][j];
        }
    }
    return true;
}

bool homography_fit(Homography *out, const PointPair *pairs, int count)
{
    double normal[UNKNOWNS][UNKNOWNS + 1] = {{0}};

    if (count < 4)
        return false;

    /* Measuring both planes from the first pair keeps the equations well conditioned. */
    PointPair origin = pairs[0];

    for (int i = 0; i < count; i++) {
        double x = pairs[i].from.x - origin.from.x, y = pairs[i].from.y - origin.from.y;
        double u = pairs[i].to.x - origin.to.x, v = pairs[i].to.y - origin.to.y;

        add_equation(normal, (double[]){x, y, 1, 0, 0, 0, -u * x, -u * y, u});
        add_equation(normal, (double[]){0, 0, 0, x, y, 1, -v * x, -v * y, v});
    }
    if (!solve(normal))
        return false;

    double(*m)[3] = out->m;

    for (int i = 0; i < 9; i++)
        m[i / 3][i % 3] = i < UNKNOWNS ? normal[i][UNKNOWNS] : 1;
    for (int i = 0; i < 3; i++) {
        m[0][i] += origin.to.x * m[2][i];
        m[1][i] += origin.to.y * m[2][i];
    }
    for (int i = 0; i < 3; i++)
        m[i][2] -= origin.from.x * m[i][0] + origin.from.y * m[i][1];
    return true;
}

static float miss(const Homography *map, PointPair pair)
{
    return vec2_distance(homography_apply(map, pair.from), pair.to);
}

bool homography_fit_robustly(Homography *out, PointPair *pairs, int *count)
{
    enum { ROUNDS = 3 };
    const float harmless_pixels = 0.5f;
    float misses[MAX_POINT_PAIRS];
    Homography map;

    assert(*count <= MAX_POINT_PAIRS);
    for (int round = 0; round < ROUNDS && homography_fit(&map, pairs, *count); round++) {
        int kept = 0;

        for (int i = 0; i < *count; i++)
            misses[i] = miss(&map, pairs[i]);

        float limit = float_max(3 * median(misses, *count), harmless_pixels);

        for (int i = 0; i < *count; i++) {
            if (miss(&map, pairs[i]) <= limit)
                pairs[kept++] = pairs[i];
        }
        *count = kept;
    }
    return homography_fit(out, pairs, *count);
}
