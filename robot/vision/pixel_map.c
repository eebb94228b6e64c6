#include "robot/vision/pixel_map.h"

#include <string.h>

#include "robot/vision/homography.h"

static void combine_rows(float *restrict into, const float *restrict row, Filter filter)
{
    if (filter == FILTER_MEAN) {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] += row[x];
    } else if (filter == FILTER_LEAST) {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] = float_min(into[x], row[x]);
    } else {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] = float_max(into[x], row[x]);
    }
}

/* Filters down the columns and writes them as rows, so that two calls do both directions. */
static void filter_and_transpose(PixelMap *out, const PixelMap *in, Filter filter, int radius)
{
    float scale = filter == FILTER_MEAN ? 1 / (float)(2 * radius + 1) : 1;

    for (int y = 0; y < VIEW_SIDE; y++) {
        float row[VIEW_SIDE];

        memcpy(row, &in->at[pixel_index(0, y)], sizeof row);
        for (int step = 1; step <= radius; step++) {
            combine_rows(row, &in->at[pixel_index(0, int_max(y - step, 0))], filter);
            combine_rows(row, &in->at[pixel_index(0, int_min(y + step, VIEW_SIDE - 1))], filter);
        }
        for (int x = 0; x < VIEW_SIDE; x++)
            out->at[pixel_index(y, x)] = scale * row[x];
    }
}

void pixel_map_filter(PixelMap *layer, Filter filter, int radius)
{
    PixelMap halfway;

    filter_and_transpose(&halfway, layer, filter, radius);
    filter_and_transpose(layer, &halfway, filter, radius);
}

float pixel_map_mean(const PixelMap *layer, Square square)
{
    float sum = 0;
    float total = 0;

    for (int y = 0; y < CELL; y++) {
        for (int x = 0; x < CELL; x++) {
            Vec2 from_middle = vec2_at(2 * x + 1 - CELL, 2 * y + 1 - CELL);
            float weight = float_max(0.8f * CELL * CELL - vec2_dot(from_middle, from_middle), 0);

            sum += weight * layer->at[square_pixel(square, x, y)];
            total += weight;
        }
    }
    return sum / total;
}
