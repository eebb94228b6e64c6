#include "robot/vision/rectified_view.h"

#include <assert.h>
#include <string.h>

#include "robot/vision/lattice.h"

enum { MAX_TAPS = 4, RIM = 3 };

/* Added to brightness, as a share of a light square's, so that noise in the dark counts less. */
static const float DARK_FLOOR = 0.22f;
static const float HUE_WEIGHT = 2.0f;
static const float RELIEF_WEIGHT = 2.0f;

/* Adds the colour at a point, interpolated. Beyond the picture, its rim goes on. */
static void add_color(Features *sum, const Image *image, Vec2 point)
{
    float x = clamped(point.x, 0, (float)image->width - 1.01f);
    float y = clamped(point.y, 0, (float)image->height - 1.01f);
    const Rgb *top = image_at(image, (int)x, (int)y);
    const Rgb *bottom = top + image->width;
    float right = x - (float)(int)x;
    float down = y - (float)(int)y;

    sum->of[0] += blend(blend(top[0].red, top[1].red, right),
                        blend(bottom[0].red, bottom[1].red, right), down);
    sum->of[1] += blend(blend(top[0].green, top[1].green, right),
                        blend(bottom[0].green, bottom[1].green, right), down);
    sum->of[2] += blend(blend(top[0].blue, top[1].blue, right),
                        blend(bottom[0].blue, bottom[1].blue, right), down);
}

/* Leaves red, green and blue in each look, each summed over the pixel's own area. */
static void gather_colors(RectifiedView *view, const Image *image, const Grid *grid)
{
    float side = square_side_at(&grid->to_picture, vec2_at(grid->files / 2, grid->ranks / 2));
    int taps = int_clamp((int)(side / (2 * CELL)) + 1, 2, MAX_TAPS);
    float step = 1 / (float)(CELL * taps);

    for (int y = 0; y < view->ranks * CELL * taps; y++) {
        for (int x = 0; x < view->files * CELL * taps; x++) {
            Vec2 on_board = {((float)x + 0.5f) * step, ((float)y + 0.5f) * step};

            add_color(&view->features[pixel_index(x / taps, y / taps)], image,
                      homography_apply(&grid->to_picture, on_board));
        }
    }
}

static float brightness(const Features *color)
{
    return (color->of[0] + 2 * color->of[1] + color->of[2]) / 4;
}

static float light_square_brightness(const RectifiedView *view)
{
    enum { STRIDE = 5 };
    float levels[VIEW_PIXELS / (STRIDE * STRIDE)];
    int count = 0;

    for (int y = STRIDE / 2; y < view->ranks * CELL; y += STRIDE) {
        for (int x = STRIDE / 2; x < view->files * CELL; x += STRIDE)
            levels[count++] = brightness(&view->features[pixel_index(x, y)]);
    }
    return float_max(quantile(levels, count, 0.8f), 1);
}

static void convert_colors(RectifiedView *view)
{
    float white = light_square_brightness(view);

    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            Features *look = &view->features[pixel_index(x, y)];
            float red = look->of[0], green = look->of[1], blue = look->of[2];
            float level = brightness(look) + DARK_FLOOR * white;

            look->of[LIGHTNESS] = logf(level / white);
            look->of[REDNESS] = HUE_WEIGHT * (red - green) / level;
            look->of[YELLOWNESS] = HUE_WEIGHT * ((red + green) / 2 - blue) / level;
        }
    }
}

static float lightness_at(const RectifiedView *view, int x, int y)
{
    int index = pixel_index(int_clamp(x, 0, view->files * CELL - 1),
                            int_clamp(y, 0, view->ranks * CELL - 1));

    return view->features[index].of[LIGHTNESS];
}

static void measure_slopes(RectifiedView *view)
{
    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            Vec2 rise = {lightness_at(view, x + 1, y) - lightness_at(view, x - 1, y),
                         lightness_at(view, x, y + 1) - lightness_at(view, x, y - 1)};

            view->slopes[pixel_index(x, y)] = vec2_length(rise) / 2;
        }
    }
}

/* The rim of a square is left out, since its edges are the board's own. */
static void measure_relief(RectifiedView *view, Square square)
{
    for (int y = RIM; y < CELL - RIM; y++) {
        for (int x = RIM; x < CELL - RIM; x++) {
            int index = square_pixel(square, x, y);
            const float *slope = &view->slopes[index];

            view->features[index].of[RELIEF] =
                RELIEF_WEIGHT *
                (slope[0] + slope[-1] + slope[1] + slope[-VIEW_SIDE] + slope[VIEW_SIDE]) / 5;
        }
    }
}

void view_rectify(RectifiedView *view, const Image *image, const Grid *grid)
{
    memset(view, 0, sizeof *view);
    view->files = grid->files;
    view->ranks = grid->ranks;
    gather_colors(view, image, grid);
    convert_colors(view);
    measure_slopes(view);
    for (Bitboard rest = view_area(view); rest;)
        measure_relief(view, bitboard_pop(&rest));
}

/* The hues make up the difference between brightness() and the weights of ITU-R BT.709. */
float features_luminance(const Features *features)
{
    return features->of[LIGHTNESS] +
           (0.178f * features->of[YELLOWNESS] - 0.126f * features->of[REDNESS]) / HUE_WEIGHT;
}

Features features_median(const Features *features, int count)
{
    float values[CELL * CELL];
    Features middle;

    assert(count <= LENGTH(values));
    for (int feature = 0; feature < FEATURES; feature++) {
        for (int i = 0; i < count; i++)
            values[i] = features[i].of[feature];
        middle.of[feature] = median(values, count);
    }
    return middle;
}

Features view_middle_features(const RectifiedView *view, Square square)
{
    enum { INSET = 3 * CELL / 10 };
    Features features[CELL * CELL];
    int count = 0;

    for (int y = INSET; y < CELL - INSET; y++) {
        for (int x = INSET; x < CELL - INSET; x++)
            features[count++] = view->features[square_pixel(square, x, y)];
    }
    return features_median(features, count);
}

void view_copy_square(RectifiedView *to, const RectifiedView *from, Square square)
{
    for (int y = 0; y < CELL; y++) {
        int start = square_pixel(square, 0, y);

        memcpy(&to->features[start], &from->features[start], CELL * sizeof(Features));
        memcpy(&to->slopes[start], &from->slopes[start], CELL * sizeof(float));
    }
}
