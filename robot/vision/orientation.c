#include "robot/vision/orientation.h"

/* Pearson's coefficient, gathered one pair at a time. */
typedef struct Correlation {
    float count, x, y, xx, yy, xy;
} Correlation;

static void correlate(Correlation *sums, bool expected, float y)
{
    float x = expected ? 1 : 0;

    *sums = (Correlation){sums->count + 1,  sums->x + x,      sums->y + y,
                          sums->xx + x * x, sums->yy + y * y, sums->xy + x * y};
}

static float coefficient(const Correlation *sums)
{
    float spread =
        (sums->count * sums->xx - sums->x * sums->x) * (sums->count * sums->yy - sums->y * sums->y);

    return spread > 1e-6f ? (sums->count * sums->xy - sums->x * sums->y) / sqrtf(spread) : 0;
}

/* Things should stand where the position has pieces, and White's should be the lighter. */
static float agreement(const RectifiedView *view, const BackgroundModel *background,
                       const Position *position)
{
    Correlation presence = {0};
    Correlation whiteness = {0};
    PixelMap objects;

    background_mark_objects(&objects, background, view);
    for (Bitboard rest = view_area(view); rest;) {
        Square square = bitboard_pop(&rest);
        Piece piece = piece_at(position, square);

        correlate(&presence, piece != NO_PIECE, pixel_map_mean(&objects, square));
        if (piece != NO_PIECE)
            correlate(&whiteness, piece_color(piece) == WHITE,
                      view_middle_features(view, square).of[LIGHTNESS] -
                          background_mean_lightness(background, square));
    }

    float placed = coefficient(&presence);

    return placed + 0.5f * greater(placed, 0) * coefficient(&whiteness);
}

static float conventionality(const Grid *grid, const BackgroundModel *background,
                             const Image *image)
{
    Vec2 a1 = grid_corner(grid, 0);
    bool dark = background->features[square_at(2, 2)].of[LIGHTNESS] <
                background->features[square_at(1, 2)].of[LIGHTNESS];

    return (float)dark + (2 * a1.y - a1.x) / (float)(4 * (image->width + image->height));
}

bool orientation_choose(Grid *grid, const Image *image, const Position *position)
{
    const float convincing = 0.55f;
    Grid turned = *grid;
    Grid by_pieces = *grid;
    Grid by_custom = *grid;
    float most_agreed = -INFINITY;
    float most_usual = -INFINITY;

    for (int turn = 0; turn < GRID_CORNERS; turn++, turned = grid_turned(&turned)) {
        RectifiedView view;
        BackgroundModel background;

        if (turned.files != position->geometry->files)
            continue;
        view_rectify(&view, image, &turned);
        background_estimate(&background, &view);

        float agreed = agreement(&view, &background, position);
        float usual = conventionality(&turned, &background, image);

        if (agreed > most_agreed) {
            most_agreed = agreed;
            by_pieces = turned;
        }
        if (usual > most_usual) {
            most_usual = usual;
            by_custom = turned;
        }
    }
    *grid = most_agreed >= convincing ? by_pieces : by_custom;
    return most_agreed >= convincing;
}
