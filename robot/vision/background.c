#include "robot/vision/background.h"

#include <string.h>

enum { INSET = 2, NEIGHBOURHOOD = 2 };

/* A piece stands in the middle, so a square's own colour shows best toward its corners. */
static Features outskirts_look(const RectifiedView *view, Square square)
{
    Features features[CELL * CELL];
    int count = 0;

    for (int y = INSET; y < CELL - INSET; y++) {
        for (int x = INSET + y % 2; x < CELL - INSET; x += 2) {
            if (vec2_length(vec2_at(2 * x + 1 - CELL, 2 * y + 1 - CELL)) > 0.75f * CELL)
                features[count++] = view->features[square_pixel(square, x, y)];
        }
    }
    return features_median(features, count);
}

static Features neighbourhood_look(const Features outskirts[SQUARES], Bitboard area, Square square)
{
    Features features[SQUARES];
    int count = 0;

    while (area) {
        Square other = bitboard_pop(&area);

        if (square_parity(other) == square_parity(square) &&
            square_distance(other, square) <= NEIGHBOURHOOD)
            features[count++] = outskirts[other];
    }
    return features_median(features, count);
}

/* One step of mean shift: toward those of the square's pixels that resemble the guess. */
static Features refine(const RectifiedView *view, Square square, Features guess)
{
    const float width = 0.2f;
    Features sum = guess;
    float total = 1;

    for (int y = INSET; y < CELL - INSET; y++) {
        for (int x = INSET + y % 2; x < CELL - INSET; x += 2) {
            const Features *look = &view->features[square_pixel(square, x, y)];
            float weight = ramp(features_distance(look, &guess), width, 0);

            for (int i = 0; i < FEATURES; i++)
                sum.of[i] += weight * look->of[i];
            total += weight;
        }
    }
    for (int i = 0; i < FEATURES; i++)
        sum.of[i] /= total;
    return sum;
}

/* Measured on the calmest squares, of which there are few on a board with fewer ranks. */
static float measure_grain(const BackgroundModel *background, const RectifiedView *view, int parity)
{
    float spreads[SQUARES];
    int count = 0;

    for (Bitboard rest = view_area(view) & (parity ? ~DARK_SQUARES : DARK_SQUARES); rest;) {
        Square square = bitboard_pop(&rest);
        float sum = 0;
        float pixels = 0;

        for (int y = 2 * INSET; y < CELL - 2 * INSET; y++) {
            for (int x = 2 * INSET; x < CELL - 2 * INSET; x++) {
                sum += features_distance(&view->features[square_pixel(square, x, y)],
                                         &background->features[square]);
                pixels++;
            }
        }
        spreads[count++] = sum / pixels;
    }
    return quantile(spreads, count, (float)(view->ranks - 4) / 16);
}

void background_estimate(BackgroundModel *background, const RectifiedView *view)
{
    Features outskirts[SQUARES];
    Bitboard area = view_area(view);

    for (Bitboard rest = area; rest;) {
        Square square = bitboard_pop(&rest);

        outskirts[square] = outskirts_look(view, square);
    }
    for (Bitboard rest = area; rest;) {
        Square square = bitboard_pop(&rest);
        Features guess = neighbourhood_look(outskirts, area, square);

        background->features[square] = refine(view, square, refine(view, square, guess));
    }
    for (int parity = 0; parity < 2; parity++)
        background->grain[parity] = measure_grain(background, view, parity);
}

/* The next square if the pixel is at the edge, where either colour may show; else its own. */
static int line_beside(int place, int lines)
{
    int step = (place % CELL >= CELL - INSET) - (place % CELL < INSET);

    return int_clamp(place / CELL + step, 0, lines - 1);
}

float background_distance(const BackgroundModel *background, const RectifiedView *view, int x,
                          int y)
{
    const Features *own = &background->features[square_at(x / CELL, y / CELL)];
    const Features *look = &view->features[pixel_index(x, y)];
    int file = line_beside(x, view->files);
    int rank = line_beside(y, view->ranks);

    if (file == x / CELL && rank == y / CELL)
        return features_distance(look, own);

    const Features *beside =
        &background
             ->features[file != x / CELL ? square_at(file, y / CELL) : square_at(x / CELL, rank)];
    float contrast = beside->of[LIGHTNESS] - own->of[LIGHTNESS];
    float share = contrast == 0 ? 0 : ramp(look->of[LIGHTNESS] - own->of[LIGHTNESS], 0, contrast);
    Features mixed;

    for (int i = 0; i < FEATURES; i++)
        mixed.of[i] = blend(own->of[i], beside->of[i], share);
    return features_distance(look, &mixed);
}

void background_mark_objects(PixelMap *objects, const BackgroundModel *background,
                             const RectifiedView *view)
{
    memset(objects, 0, sizeof *objects);
    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            float bare =
                0.04f + 1.5f * background->grain[square_parity(square_at(x / CELL, y / CELL))];

            objects->at[pixel_index(x, y)] =
                ramp(background_distance(background, view, x, y), bare, 2 * bare);
        }
    }

    /* Fills in a piece that shows only its outline, then drops lines drawn between the squares. */
    pixel_map_filter(objects, FILTER_MOST, 2);
    pixel_map_filter(objects, FILTER_LEAST, 3);
    pixel_map_filter(objects, FILTER_MOST, 1);
}
