#include "robot/vision/illumination.h"

enum { STRIDE = 4, WINDOW = 12 * CELL / 5, MAX_PICKS = VIEW_PIXELS / (STRIDE * STRIDE) };

/* A block of pixels, of which those on squares of the wanted colours are used. */
typedef struct Patch {
    int x, y, width, height;
    Bitboard squares;
} Patch;

/* The median over a patch of `view` less `base`, or of `view` alone if `base` is NULL. */
static float usual_excess(const RectifiedView *view, const RectifiedView *base, const Patch *patch,
                          int feature)
{
    float values[MAX_PICKS];
    int count = 0;

    for (int y = patch->y + STRIDE / 2; y < patch->y + patch->height; y += STRIDE) {
        for (int x = patch->x + STRIDE / 2; x < patch->x + patch->width; x += STRIDE) {
            int index = pixel_index(x, y);

            if (bitboard_has(patch->squares, square_at(x / CELL, y / CELL)))
                values[count++] = view->features[index].of[feature] -
                                  (base ? base->features[index].of[feature] : 0);
        }
    }
    return median(values, count);
}

/* A camera's exposure curve treats dark and light things differently, so both are measured. */
static void match_exposure(RectifiedView *view, const RectifiedView *model)
{
    Patch even = {0, 0, view->files * CELL, view->ranks * CELL, DARK_SQUARES};
    Patch odd = {0, 0, view->files * CELL, view->ranks * CELL, ~DARK_SQUARES};
    float even_level = usual_excess(view, NULL, &even, LIGHTNESS);
    float contrast = usual_excess(view, NULL, &odd, LIGHTNESS) - even_level;
    float per_level = fabsf(contrast) > 0.05f ? 1 / contrast : 0;
    Features even_gain, odd_gain;

    for (int feature = 0; feature < COLOR_FEATURES; feature++) {
        even_gain.of[feature] = usual_excess(model, view, &even, feature);
        odd_gain.of[feature] = usual_excess(model, view, &odd, feature);
    }
    for (int y = 0; y < even.height; y++) {
        for (int x = 0; x < even.width; x++) {
            Features *look = &view->features[pixel_index(x, y)];
            float oddness = clamped((look->of[LIGHTNESS] - even_level) * per_level, 0, 1);

            for (int feature = 0; feature < COLOR_FEATURES; feature++)
                look->of[feature] += blend(even_gain.of[feature], odd_gain.of[feature], oddness);
        }
    }
}

/* The gain is measured around each corner of each square, and spread smoothly between them. */
static void match_shading(RectifiedView *view, const RectifiedView *model, int feature)
{
    float gains[RANKS + 1][FILES + 1] = {{0}};

    for (int rank = 0; rank <= view->ranks; rank++) {
        for (int file = 0; file <= view->files; file++) {
            Patch patch = {int_clamp(file * CELL - WINDOW / 2, 0, view->files * CELL - WINDOW),
                           int_clamp(rank * CELL - WINDOW / 2, 0, view->ranks * CELL - WINDOW),
                           WINDOW, WINDOW, ALL_SQUARES};

            gains[rank][file] = usual_excess(model, view, &patch, feature);
        }
    }
    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            const float *below = &gains[y / CELL][x / CELL];
            const float *above = &gains[y / CELL + 1][x / CELL];
            float right = ((float)(x % CELL) + 0.5f) / CELL;
            float up = ((float)(y % CELL) + 0.5f) / CELL;

            view->features[pixel_index(x, y)].of[feature] +=
                blend(blend(below[0], below[1], right), blend(above[0], above[1], right), up);
        }
    }
}

void illumination_match(RectifiedView *view, const RectifiedView *model)
{
    match_exposure(view, model);
    for (int feature = 0; feature < COLOR_FEATURES; feature++)
        match_shading(view, model, feature);
}
