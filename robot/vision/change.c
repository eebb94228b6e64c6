#include "robot/vision/change.h"

#include "robot/vision/shadow.h"

/* The least difference of look that counts as a change, however clean the pictures are. */
static const float FAINTEST = 0.035f;

/* The most that is put down to noise, so that a covered board does not pass for a noisy one. */
static const float LOUDEST = 0.2f;

/* More than a video codec's patchy noise makes. */
static const float FIRM = 0.08f;

/* Next to a strong change, one this much weaker is only its blur or its shadow. */
static const float FRINGE = 0.2f;

/* How far two views may be out of register, in pixels. */
static const float SLIP = 0.5f;

PieceColors piece_colors_measure(const RectifiedView *view, const BackgroundModel *background,
                                 const Position *position)
{
    PieceColors colors;

    for (Color color = WHITE; color < COLORS; color++) {
        Features looks[SQUARES];
        int count = 0;

        for (Bitboard rest = position->by_color[color]; rest;) {
            Square square = bitboard_pop(&rest);
            Features middle = view_middle_features(view, square);

            looks[count++] = background_relative(background, square, &middle);
        }
        colors.of[color] = features_median(looks, count);
    }
    return colors;
}

/* Dark squares are noisier than light ones, so each colour has its own measure. */
static float noise_level(const PixelMap *distances, const RectifiedView *view, int parity)
{
    enum { STRIDE = 5 };
    float values[VIEW_PIXELS / (STRIDE * STRIDE)];
    int count = 0;

    for (int y = STRIDE / 2; y < view->ranks * CELL; y += STRIDE) {
        for (int x = STRIDE / 2; x < view->files * CELL; x += STRIDE) {
            if (square_parity(square_at(x / CELL, y / CELL)) == parity)
                values[count++] = distances->at[pixel_index(x, y)];
        }
    }
    return median(values, count);
}

/*
 * A shadow changes the board smoothly, but a piece or a hand brings an outline or hides the
 * board's. Marks the pixels near which the difference between the views has fine detail.
 */
static void mark_detail(PixelMap *detail, const RectifiedView *before, const RectifiedView *now)
{
    enum { SCALE = 3 };
    PixelMap smooth;

    *detail = (PixelMap){{0}};
    for (int feature = 0; feature < FEATURES; feature++) {
        for (int i = 0; i < VIEW_PIXELS; i++)
            smooth.at[i] = now->features[i].of[feature] - before->features[i].of[feature];
        pixel_map_filter(&smooth, FILTER_MEAN, SCALE);
        for (int i = 0; i < VIEW_PIXELS; i++) {
            float fine =
                now->features[i].of[feature] - before->features[i].of[feature] - smooth.at[i];

            detail->at[i] += fine * fine;
        }
    }
    for (int i = 0; i < VIEW_PIXELS; i++)
        detail->at[i] = sqrtf(detail->at[i]) - SLIP * float_min(before->slopes[i], now->slopes[i]);
    pixel_map_filter(detail, FILTER_MEAN, 1);
    pixel_map_filter(detail, FILTER_MOST, SCALE);
}

void change_mask_measure(ChangeMask *mask, const RectifiedView *before, const RectifiedView *now)
{
    float noises[2];
    PixelMap distances, peaks, detail;

    for (int i = 0; i < VIEW_PIXELS; i++) {
        float slip = SLIP * float_min(before->slopes[i], now->slopes[i]);

        distances.at[i] =
            float_max(features_distance(&before->features[i], &now->features[i]) - slip, 0);
    }
    pixel_map_filter(&distances, FILTER_MEAN, 1);
    peaks = distances;
    pixel_map_filter(&peaks, FILTER_MOST, CELL / 5);
    mark_detail(&detail, before, now);
    for (int parity = 0; parity < 2; parity++)
        noises[parity] = clamped(2.5f * noise_level(&distances, now, parity), FAINTEST, LOUDEST);
    for (int y = 0; y < now->ranks * CELL; y++) {
        for (int x = 0; x < now->files * CELL; x++) {
            int i = pixel_index(x, y);
            float noise = noises[square_parity(square_at(x / CELL, y / CELL))];
            float faint = float_max(noise, FRINGE * peaks.at[i]);
            float firm = float_max(faint, FIRM);

            mask->any.at[i] = ramp(distances.at[i], faint, 2 * faint) *
                              ramp(detail.at[i], 0.4f * noise, 0.8f * noise);
            mask->firm.at[i] = float_min(mask->any.at[i], ramp(distances.at[i], firm, 2 * firm));
        }
    }
}

/* Hue counts with lightness, since two sides may differ in little else. */
static void mark_whiteness(PixelMap *whiteness, const RectifiedView *view,
                           const BackgroundModel *background, const PieceColors *colors)
{
    Features axis = features_minus(&colors->of[WHITE], &colors->of[BLACK]);
    float range = color_dot(&axis, &axis);
    float black = color_dot(&colors->of[BLACK], &axis);

    for (int y = 0; y < view->ranks * CELL; y++) {
        for (int x = 0; x < view->files * CELL; x++) {
            int i = pixel_index(x, y);
            Features look =
                background_relative(background, square_at(x / CELL, y / CELL), &view->features[i]);

            whiteness->at[i] = range < 0.01f
                                   ? 0.5f
                                   : ramp((color_dot(&look, &axis) - black) / range, 0.25f, 0.75f);
        }
    }
}

static void segment(Segmentation *segmentation, const RectifiedView *view,
                    const BackgroundModel *background, const PieceColors *colors)
{
    background_mark_objects(&segmentation->objects, background, view);
    mark_whiteness(&segmentation->whiteness, view, background, colors);
}

/* The board's own outer edge is left out, since a view ends there. */
static float edge_strength(const RectifiedView *view, Square square)
{
    int file = square_file(square);
    int rank = square_rank(square);
    float sum = 0;

    for (int i = 0; i < CELL; i++) {
        sum += file > 0 ? view->slopes[square_pixel(square, 0, i)] : 0;
        sum += rank > 0 ? view->slopes[square_pixel(square, i, 0)] : 0;
        sum += file + 1 < view->files ? view->slopes[square_pixel(square, CELL - 1, i)] : 0;
        sum += rank + 1 < view->ranks ? view->slopes[square_pixel(square, i, CELL - 1)] : 0;
    }
    return sum;
}

static Bitboard occluded_squares(const RectifiedView *before, const RectifiedView *now)
{
    Bitboard occluded = 0;

    for (Bitboard rest = view_area(now); rest;) {
        Square square = bitboard_pop(&rest);

        if (edge_strength(now, square) < 0.4f * edge_strength(before, square))
            occluded |= square_bit(square);
    }
    return occluded;
}

/* From the colour of whichever side's pieces are nearer. */
static float piece_distance(const PieceColors *colors, const Features *relative)
{
    Features white = features_minus(relative, &colors->of[WHITE]);
    Features black = features_minus(relative, &colors->of[BLACK]);

    return sqrtf(float_min(color_dot(&white, &white), color_dot(&black, &black)));
}

void change_describe(ChangeMaps *change, const RectifiedView *before, const RectifiedView *now,
                     const PieceColors *colors)
{
    const float unknown_amount = 0.6f;
    BackgroundModel background;

    change->occluded = occluded_squares(before, now);
    shadow_mark(&change->shadow, before, now);
    background_estimate(&background, now);
    segment(&change->before, before, &background, colors);
    segment(&change->now, now, &background, colors);
    for (int y = 0; y < now->ranks * CELL; y++) {
        for (int x = 0; x < now->files * CELL; x++) {
            int i = pixel_index(x, y);
            Square square = square_at(x / CELL, y / CELL);
            Features relative = background_relative(&background, square, &now->features[i]);
            float was = background_distance(&background, before, x, y);
            float is = background_distance(&background, now, x, y);

            change->leaving.at[i] = ramp((was - is) / (was + is + 1e-3f), -0.3f, 0.3f);
            change->bare.at[i] = ramp(is / (piece_distance(colors, &relative) + 1e-3f), 0.6f, 0.3f);
            if (bitboard_has(change->unknown, square)) {
                change->amount.any.at[i] = unknown_amount;
                change->leaving.at[i] = 1 - change->now.objects.at[i];
            }
        }
    }
}
