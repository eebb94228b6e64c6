#include "robot/vision/shadow.h"

/* The slope of a perfect edge of height 1, as a central difference has it. */
static const float SHARPEST = 0.5f;

/* Steeper than this in both views is an edge that stayed, which any misalignment would show. */
static const float FLAT = 0.04f;

/* The usual steepest slope between two squares, over their contrast: how well the lens resolves. */
static float edge_sharpness(const RectifiedView *view)
{
    enum { REACH = CELL / 4 };
    float ratios[2 * SQUARES];
    int count = 0;

    for (Bitboard rest = view_area(view) & ~file_bits(0) & ~rank_bits(0); rest;) {
        Square square = bitboard_pop(&rest);

        for (int upward = 0; upward < 2; upward++) {
            int edge =
                upward ? square_pixel(square, CELL / 2, 0) : square_pixel(square, 0, CELL / 2);
            int step = upward ? VIEW_SIDE : 1;
            float contrast = fabsf(view->features[edge + REACH * step].of[LIGHTNESS] -
                                   view->features[edge - REACH * step].of[LIGHTNESS]);
            float steepest = 0;

            for (int i = -REACH; i <= REACH; i++)
                steepest = float_max(steepest, view->slopes[edge + i * step]);
            ratios[count++] = steepest / (contrast + 1e-3f);
        }
    }
    return float_min(median(ratios, count), SHARPEST);
}

static Features difference_at(const RectifiedView *before, const RectifiedView *now, int index)
{
    return features_minus(&now->features[index], &before->features[index]);
}

static float difference_slope(const RectifiedView *before, const RectifiedView *now, int index)
{
    static const int steps[] = {1, VIEW_SIDE};
    float squares = 0;

    for (int i = 0; i < LENGTH(steps); i++) {
        Features ahead = difference_at(before, now, index + steps[i]);
        Features behind = difference_at(before, now, index - steps[i]);
        Features rise = features_minus(&ahead, &behind);

        squares += color_dot(&rise, &rise);
    }
    return sqrtf(squares) / 2;
}

void shadow_mark(PixelMap *shadow, const RectifiedView *before, const RectifiedView *now)
{
    enum { RADIUS = 3 };
    float sharpness = float_max(edge_sharpness(now), 1e-3f);
    PixelMap heights = {{0}}, slopes = {{0}};

    for (int y = 1; y < now->ranks * CELL - 1; y++) {
        for (int x = 1; x < now->files * CELL - 1; x++) {
            int i = pixel_index(x, y);
            Features difference = difference_at(before, now, i);

            heights.at[i] = sqrtf(color_dot(&difference, &difference));
            slopes.at[i] = float_min(before->slopes[i], now->slopes[i]) < FLAT
                               ? difference_slope(before, now, i)
                               : 0;
        }
    }
    pixel_map_filter(&heights, FILTER_MOST, RADIUS);
    pixel_map_filter(&slopes, FILTER_MOST, RADIUS);
    for (int i = 0; i < VIEW_PIXELS; i++) {
        float steepness = slopes.at[i] / (heights.at[i] + 1e-3f) / sharpness;

        shadow->at[i] = ramp(steepness, 0.8f, 0.5f);
    }
}
