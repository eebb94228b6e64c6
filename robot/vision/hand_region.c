#include "robot/vision/hand_region.h"

/* In pixels of the view. */
enum {
    THIN_RADIUS = 2,
    MIN_CROSSING = 2 * CELL / 5,
    MIN_AREA = CELL * CELL / 2,
    MIN_SQUARE_AREA = CELL * CELL / 10
};

typedef struct Region {
    int area, crossing; /* Its pixels that are no shadow, and those on the board's edge. */
    int area_on[SQUARES];
} Region;

_Static_assert(VIEW_PIXELS <= UINT16_MAX, "a flood fill keeps pixel indices in 16 bits");

static bool is_on_edge(int x, int y, const Geometry *geometry)
{
    return x == 0 || y == 0 || x == geometry->files * CELL - 1 || y == geometry->ranks * CELL - 1;
}

/* A flood fill, which wipes the region from the mask. */
static Region take_region(PixelMap *mask, const PixelMap *shadow, int seed,
                          const Geometry *geometry)
{
    static const int steps[][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    uint16_t waiting[VIEW_PIXELS];
    Region region = {0};
    int count = 0;

    waiting[count++] = (uint16_t)seed;
    mask->at[seed] = 0;
    while (count > 0) {
        int index = waiting[--count];
        int x = index % VIEW_SIDE, y = index / VIEW_SIDE;

        region.area += shadow->at[index] < 0.5f;
        region.crossing += is_on_edge(x, y, geometry);
        region.area_on[square_at(x / CELL, y / CELL)]++;
        for (int i = 0; i < LENGTH(steps); i++) {
            int next = pixel_index(int_clamp(x + steps[i][0], 0, geometry->files * CELL - 1),
                                   int_clamp(y + steps[i][1], 0, geometry->ranks * CELL - 1));

            if (mask->at[next] > 0.5f) {
                mask->at[next] = 0;
                waiting[count++] = (uint16_t)next;
            }
        }
    }
    return region;
}

static Bitboard squares_under(const Region *region)
{
    Bitboard squares = 0;

    for (Square square = 0; square < SQUARES; square++)
        squares |= region->area_on[square] >= MIN_SQUARE_AREA ? square_bit(square) : 0;
    return squares;
}

Bitboard hand_region_squares(const PixelMap *appeared, const PixelMap *shadow,
                             const Geometry *geometry)
{
    PixelMap mask = *appeared;
    Bitboard squares = 0;

    /* Closes the gaps where skin matches the board, then opens away the rim of a nudged piece. */
    pixel_map_filter(&mask, FILTER_MOST, 1);
    pixel_map_filter(&mask, FILTER_LEAST, 1 + THIN_RADIUS);
    pixel_map_filter(&mask, FILTER_MOST, THIN_RADIUS);
    for (int y = 0; y < geometry->ranks * CELL; y++) {
        for (int x = 0; x < geometry->files * CELL; x++) {
            if (!is_on_edge(x, y, geometry) || mask.at[pixel_index(x, y)] <= 0.5f)
                continue;

            Region region = take_region(&mask, shadow, pixel_index(x, y), geometry);

            if (region.crossing >= MIN_CROSSING && region.area >= MIN_AREA)
                squares |= squares_under(&region);
        }
    }
    return squares;
}
