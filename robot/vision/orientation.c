#include "robot/vision/orientation.h"

/* Pearson's coefficient, gathered one pair at a time. */
typedef struct Correlation {
    float count, x, y, xx, yy, xy;
} Correlation;

static void correlate(Correlation *sums, float x, float y)
{
    *sums = (Correlation){sums->count + 1,  sums->x + x,      sums->y + y,
                          sums->xx + x * x, sums->yy + y * y, sums->xy + x * y};
}

static float coefficient(const Correlation *sums)
{
    float spread =
        (sums->count * sums->xx - sums->x * sums->x) * (sums->count * sums->yy - sums->y * sums->y);

    return spread > 1e-6f ? (sums->count * sums->xy - sums->x * sums->y) / sqrtf(spread) : 0;
}

/* What stands on each square, under one turn of the grid. */
typedef struct Occupancy {
    Grid grid;
    Bitboard area;
    float presence[SQUARES];  /* From 0 for a bare square to 1. */
    float luminance[SQUARES]; /* Of its middle, above the board's. */
    bool a1_is_dark;
} Occupancy;

static Occupancy measure_occupancy(const Grid *grid, const Image *image)
{
    Occupancy occupancy = {.grid = *grid};
    RectifiedView view;
    BackgroundModel background;
    PixelMap objects;

    view_rectify(&view, image, grid);
    background_estimate(&background, &view);
    background_mark_objects(&objects, &background, &view);
    occupancy.area = view_area(&view);
    for (Bitboard rest = occupancy.area; rest;) {
        Square square = bitboard_pop(&rest);
        Features middle = view_middle_features(&view, square);
        Features relative = background_relative(&background, square, &middle);

        occupancy.presence[square] = pixel_map_mean(&objects, square);
        occupancy.luminance[square] = features_luminance(&relative);
    }
    occupancy.a1_is_dark = background.features[square_at(2, 2)].of[LIGHTNESS] <
                           background.features[square_at(1, 2)].of[LIGHTNESS];
    return occupancy;
}

/* Returns how many turns keep the board's shape: four, or two unless it is square. */
static int measure_turns(Occupancy turns[GRID_CORNERS], const Grid *grid, const Image *image)
{
    Grid turned = *grid;
    int count = 0;

    for (int turn = 0; turn < GRID_CORNERS; turn++, turned = grid_turned(&turned)) {
        if (turned.files == grid->files)
            turns[count++] = measure_occupancy(&turned, image);
    }
    return count;
}

/* Things should stand where the position has pieces, and White's should be the lighter. */
static float agreement(const Occupancy *occupancy, const Position *position)
{
    Correlation presence = {0};
    Correlation whiteness = {0};

    for (Bitboard rest = occupancy->area; rest;) {
        Square square = bitboard_pop(&rest);
        Piece piece = piece_at(position, square);

        correlate(&presence, piece != NO_PIECE ? 1 : 0, occupancy->presence[square]);
        if (piece != NO_PIECE)
            correlate(&whiteness, piece_color(piece) == WHITE ? 1 : 0,
                      occupancy->luminance[square]);
    }

    float placed = coefficient(&presence);

    return placed + 0.5f * float_max(placed, 0) * coefficient(&whiteness);
}

bool orientation_choose(Grid *grid, const Image *image, const Position *position)
{
    const float convincing = 0.55f;
    Occupancy turns[GRID_CORNERS];
    int count = measure_turns(turns, grid, image);
    float most = convincing;

    for (int i = 0; i < count; i++) {
        float agreed = agreement(&turns[i], position);

        if (agreed > most) {
            most = agreed;
            *grid = turns[i].grid;
        }
    }
    return most > convincing;
}

/* How surely the pieces get darker from rank to rank, in standard errors (Fisher's z). */
static float darkening(const Occupancy *occupancy)
{
    const float occupied = 0.5f;
    Correlation sums = {0};

    for (Bitboard rest = occupancy->area; rest;) {
        Square square = bitboard_pop(&rest);

        if (occupancy->presence[square] > occupied)
            correlate(&sums, (float)square_rank(square), -occupancy->luminance[square]);
    }
    return atanhf(clamped(coefficient(&sums), -0.99f, 0.99f)) * sqrtf(float_max(sums.count - 3, 0));
}

static float conventionality(const Occupancy *occupancy, const Image *image)
{
    Vec2 a1 = grid_corner(&occupancy->grid, 0);

    return (float)occupancy->a1_is_dark +
           (2 * a1.y - a1.x) / (float)(4 * (image->width + image->height));
}

bool orientation_guess(Grid *grid, const Image *image)
{
    /* Most boards are the right way round, so a light a1 needs more from the pieces. */
    const float convincing = 1.5f, light_a1_penalty = 1.5f;
    Occupancy turns[GRID_CORNERS];
    int count = measure_turns(turns, grid, image);
    int by_pieces = -1, by_custom = 0;
    float most = convincing;

    for (int i = 0; i < count; i++) {
        float evidence = darkening(&turns[i]) - (turns[i].a1_is_dark ? 0 : light_a1_penalty);

        if (evidence > most) {
            most = evidence;
            by_pieces = i;
        }
        if (conventionality(&turns[i], image) > conventionality(&turns[by_custom], image))
            by_custom = i;
    }
    *grid = turns[by_pieces >= 0 ? by_pieces : by_custom].grid;
    return by_pieces >= 0;
}
