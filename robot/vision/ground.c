#include "robot/vision/ground.h"

#include <string.h>

enum { INSET = 2, NEIGHBOURHOOD = 2 };

/* A piece stands in the middle, so a square's own colour shows best toward its corners. */
static Look outskirts_look(const View *view, Square square)
{
    Look looks[CELL * CELL];
    int count = 0;

    for (int y = INSET; y < CELL - INSET; y++) {
        for (int x = INSET + y % 2; x < CELL - INSET; x += 2) {
            if (vec2_length(vec2_at(2 * x + 1 - CELL, 2 * y + 1 - CELL)) > 0.75f * CELL)
                looks[count++] = view->looks[square_sample(square, x, y)];
        }
    }
    return look_median(looks, count);
}

static Look neighbourhood_look(const Look outskirts[SQUARES], Bitboard area, Square square)
{
    Look looks[SQUARES];
    int count = 0;

    while (area) {
        Square other = bitboard_pop(&area);

        if (square_parity(other) == square_parity(square) &&
            square_distance(other, square) <= NEIGHBOURHOOD)
            looks[count++] = outskirts[other];
    }
    return look_median(looks, count);
}

/* One step of mean shift: toward those of the square's samples that resemble the guess. */
static Look refine(const View *view, Square square, Look guess)
{
    const float width = 0.2f;
    Look sum = guess;
    float total = 1;

    for (int y = INSET; y < CELL - INSET; y++) {
        for (int x = INSET + y % 2; x < CELL - INSET; x += 2) {
            const Look *look = &view->looks[square_sample(square, x, y)];
            float weight = ramp(look_distance(look, &guess), width, 0);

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
static float measure_grain(const Ground *ground, const View *view, int parity)
{
    float spreads[SQUARES];
    int count = 0;

    for (Bitboard rest = view_area(view) & (parity ? ~DARK_SQUARES : DARK_SQUARES); rest;) {
        Square square = bitboard_pop(&rest);
        float sum = 0;
        float samples = 0;

        for (int y = 2 * INSET; y < CELL - 2 * INSET; y++) {
            for (int x = 2 * INSET; x < CELL - 2 * INSET; x++) {
                sum += look_distance(&view->looks[square_sample(square, x, y)],
                                     &ground->looks[square]);
                samples++;
            }
        }
        spreads[count++] = sum / samples;
    }
    return quantile(spreads, count, (float)(view->ranks - 4) / 16);
}

void ground_estimate(Ground *ground, const View *view)
{
    Look outskirts[SQUARES];
    Bitboard area = view_area(view);

    for (Bitboard rest = area; rest;) {
        Square square = bitboard_pop(&rest);

        outskirts[square] = outskirts_look(view, square);
    }
    for (Bitboard rest = area; rest;) {
        Square square = bitboard_pop(&rest);
        Look guess = neighbourhood_look(outskirts, area, square);

        ground->looks[square] = refine(view, square, refine(view, square, guess));
    }
    for (int parity = 0; parity < 2; parity++)
        ground->grain[parity] = measure_grain(ground, view, parity);
}

/* The next square if the sample is at the edge, where either colour may show; else its own. */
static int line_beside(int place, int lines)
{
    int step = (place % CELL >= CELL - INSET) - (place % CELL < INSET);

    return int_clamp(place / CELL + step, 0, lines - 1);
}

float ground_distance(const Ground *ground, const View *view, int x, int y)
{
    const Look *own = &ground->looks[square_at(x / CELL, y / CELL)];
    const Look *look = &view->looks[sample_index(x, y)];
    int file = line_beside(x, view->files);
    int rank = line_beside(y, view->ranks);

    if (file == x / CELL && rank == y / CELL)
        return look_distance(look, own);

    const Look *beside =
        &ground->looks[file != x / CELL ? square_at(file, y / CELL) : square_at(x / CELL, rank)];
    float contrast = beside->of[LIGHTNESS] - own->of[LIGHTNESS];
    float share = contrast == 0 ? 0 : ramp(look->of[LIGHTNESS] - own->of[LIGHTNESS], 0, contrast);
    Look mixed;

    for (int i = 0; i < FEATURES; i++)
        mixed.of[i] = blend(own->of[i], beside->of[i], share);
    return look_distance(look, &mixed);
}

void ground_mark_objects(Layer *objects, const Ground *ground, const View *view)
{
    memset(objects, 0, sizeof *objects);
    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            float bare = 0.04f + 1.5f * ground->grain[square_parity(square_at(x / CELL, y / CELL))];

            objects->at[sample_index(x, y)] =
                ramp(ground_distance(ground, view, x, y), bare, 2 * bare);
        }
    }

    /* Fills in a piece that shows only its outline, then drops lines drawn between the squares. */
    layer_filter(objects, FILTER_MOST, 2);
    layer_filter(objects, FILTER_LEAST, 3);
    layer_filter(objects, FILTER_MOST, 1);
}
