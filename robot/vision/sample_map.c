#include "robot/vision/sample_map.h"

#include <string.h>

#include "robot/vision/homography.h"

static void combine_rows(float *restrict into, const float *restrict row, Filter filter)
{
    if (filter == FILTER_MEAN) {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] += row[x];
    } else if (filter == FILTER_LEAST) {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] = lesser(into[x], row[x]);
    } else {
        for (int x = 0; x < VIEW_SIDE; x++)
            into[x] = greater(into[x], row[x]);
    }
}

/* Filters down the columns and writes them as rows, so that two calls do both directions. */
static void filter_and_transpose(SampleMap *out, const SampleMap *in, Filter filter, int radius)
{
    float scale = filter == FILTER_MEAN ? 1 / (float)(2 * radius + 1) : 1;

    for (int y = 0; y < VIEW_SIDE; y++) {
        float row[VIEW_SIDE];

        memcpy(row, &in->at[sample_index(0, y)], sizeof row);
        for (int step = 1; step <= radius; step++) {
            combine_rows(row, &in->at[sample_index(0, int_max(y - step, 0))], filter);
            combine_rows(row, &in->at[sample_index(0, int_min(y + step, VIEW_SIDE - 1))], filter);
        }
        for (int x = 0; x < VIEW_SIDE; x++)
            out->at[sample_index(y, x)] = scale * row[x];
    }
}

void sample_map_filter(SampleMap *layer, Filter filter, int radius)
{
    SampleMap halfway;

    filter_and_transpose(&halfway, layer, filter, radius);
    filter_and_transpose(layer, &halfway, filter, radius);
}

float sample_map_mean(const SampleMap *layer, Square square)
{
    float sum = 0;
    float total = 0;

    for (int y = 0; y < CELL; y++) {
        for (int x = 0; x < CELL; x++) {
            Vec2 from_middle = vec2_at(2 * x + 1 - CELL, 2 * y + 1 - CELL);
            float weight = greater(0.8f * CELL * CELL - vec2_dot(from_middle, from_middle), 0);

            sum += weight * layer->at[square_sample(square, x, y)];
            total += weight;
        }
    }
    return sum / total;
}
