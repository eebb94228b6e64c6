#include "robot/vision/picture_quality.h"

#include "robot/vision/lattice.h"
#include "robot/vision/rectified_view.h"

static const float MIN_BRIGHTNESS = 50;
static const float CLIPPED = 253;
static const float MAX_TILT_DEGREES = 45;
static const float MIN_SQUARE_PIXELS = 20;
static const float MAX_EDGE_WIDTH = 0.22f;

static const QualityCheck GOOD = {true, "good"};

/* The brightness of each square's own surface. */
typedef struct SquareLevels {
    float of[SQUARES];
    float usual[2]; /* By parity. */
    int light_parity;
} SquareLevels;

static float pixel_level(const Rgb *pixel)
{
    return (float)(pixel->red + 2 * pixel->green + pixel->blue) / 4;
}

static float level_at(const Image *image, const Grid *grid, Vec2 on_board)
{
    Vec2 at = homography_apply(&grid->to_picture, on_board);
    float x = clamped(at.x, 0, (float)image->width - 1.01f);
    float y = clamped(at.y, 0, (float)image->height - 1.01f);
    const Rgb *top = image_at(image, (int)x, (int)y);
    const Rgb *bottom = top + image->width;

    return blend(blend(pixel_level(top), pixel_level(top + 1), x - floorf(x)),
                 blend(pixel_level(bottom), pixel_level(bottom + 1), x - floorf(x)), y - floorf(y));
}

/* Measured toward its corners, where a piece leaves it bare. */
static float square_level(const Image *image, const Grid *grid, Square square)
{
    static const Vec2 places[] = {{3, 4}, {4, 3}, {3.5f, 3.5f}};
    float levels[GRID_CORNERS * LENGTH(places)];

    for (int i = 0; i < LENGTH(levels); i++) {
        Vec2 place = places[i / GRID_CORNERS];
        Vec2 offset = {i & 1 ? place.x : -place.x, i & 2 ? place.y : -place.y};

        levels[i] = level_at(image, grid, vec2_along(square_centre(square), offset, 0.1f));
    }
    return median(levels, LENGTH(levels));
}

static Bitboard grid_area(const Grid *grid)
{
    return geometry_of(grid->files, grid->ranks)->area;
}

static SquareLevels measure_levels(const Image *image, const Grid *grid)
{
    SquareLevels levels = {.light_parity = 0};
    float by_parity[2][SQUARES];
    int counts[2] = {0, 0};

    for (Bitboard rest = grid_area(grid); rest;) {
        Square square = bitboard_pop(&rest);
        int parity = square_parity(square);

        levels.of[square] = by_parity[parity][counts[parity]++] = square_level(image, grid, square);
    }
    for (int parity = 0; parity < 2; parity++)
        levels.usual[parity] = median(by_parity[parity], counts[parity]);
    levels.light_parity = levels.usual[1] > levels.usual[0];
    return levels;
}

static QualityCheck check_light(const SquareLevels *levels, const Grid *grid)
{
    float light = levels->usual[levels->light_parity], dark = levels->usual[!levels->light_parity];
    float lights[SQUARES];
    int count = 0, clipped = 0, glaring = 0;

    for (Bitboard rest = grid_area(grid); rest;) {
        Square square = bitboard_pop(&rest);

        if (square_parity(square) == levels->light_parity) {
            lights[count++] = levels->of[square];
            clipped += levels->of[square] >= CLIPPED;
        } else {
            glaring += levels->of[square] >= float_max(light, 1.5f * dark);
        }
    }
    if (light < MIN_BRIGHTNESS)
        return (QualityCheck){false, "too dark: add a lamp"};
    if (2 * clipped > count)
        return (QualityCheck){false, "too bright: dim the light, or lower the exposure"};
    if (glaring >= 3)
        return (QualityCheck){false, "the board glares: move the lamp to one side"};
    if (quantile(lights, count, 0.2f) < 0.45f * quantile(lights, count, 0.8f))
        return (QualityCheck){false, "part of the board is in deep shadow: light it evenly"};
    return GOOD;
}

/* A circle in the middle of the board is foreshortened by the cosine of the tilt. */
static float measure_tilt_degrees(const Grid *grid)
{
    const Homography *map = &grid->to_picture;
    Vec2 middle = {(float)grid->files / 2, (float)grid->ranks / 2};
    Vec2 across = vec2_minus(homography_apply(map, (Vec2){middle.x + 0.5f, middle.y}),
                             homography_apply(map, (Vec2){middle.x - 0.5f, middle.y}));
    Vec2 along = vec2_minus(homography_apply(map, (Vec2){middle.x, middle.y + 0.5f}),
                            homography_apply(map, (Vec2){middle.x, middle.y - 0.5f}));
    float squares = vec2_dot(across, across) + vec2_dot(along, along);
    float area = fabsf(vec2_cross(across, along));
    float sum = sqrtf(squares + 2 * area), difference = sqrtf(float_max(squares - 2 * area, 0));

    return acosf(clamped((sum - difference) / (sum + difference + 1e-6f), 0, 1)) * 180 /
           (float)M_PI;
}

static float measure_square_pixels(const Grid *grid)
{
    float least = INFINITY;

    for (Bitboard rest = grid_area(grid); rest;) {
        Square square = bitboard_pop(&rest);

        least = float_min(least, square_side_at(&grid->to_picture,
                                                vec2_at(square_file(square), square_rank(square))));
    }
    return least;
}

static QualityCheck check_angle(const PictureQuality *quality, const Image *image, const Grid *grid)
{
    if (!grid_is_within(grid, image->width, image->height))
        return (QualityCheck){false, "part of the board is out of the picture"};
    if (quality->tilt_degrees > MAX_TILT_DEGREES)
        return (QualityCheck){false, "too low, so pieces hide each other: raise the camera"};
    if (quality->square_pixels < MIN_SQUARE_PIXELS)
        return (QualityCheck){false, "the board is too small: move the camera closer"};
    return GOOD;
}

/*
 * The rise in brightness across an edge, over its steepest slope. `across` is one square long, and
 * points to the light side. Zero if the brightness does not rise by `least_rise`.
 */
static float edge_width(const Image *image, const Grid *grid, Vec2 middle, Vec2 across,
                        float least_rise)
{
    enum { STEPS = 24, LINES = 5, SLOPE_STEPS = 2 };
    const float step = 0.025f;
    float profile[STEPS + 1] = {0};
    float steepest = 0;

    for (int line = 0; line < LINES; line++) {
        Vec2 start = vec2_along(middle, (Vec2){across.y, across.x}, 0.04f * (float)(line - 2));

        for (int i = 0; i <= STEPS; i++)
            profile[i] +=
                level_at(image, grid, vec2_along(start, across, step * ((float)i - STEPS / 2.0f))) /
                LINES;
    }
    for (int i = SLOPE_STEPS; i <= STEPS; i++)
        steepest =
            float_max(steepest, (profile[i] - profile[i - SLOPE_STEPS]) / (SLOPE_STEPS * step));

    float rise = profile[STEPS] - profile[0];

    return rise > least_rise ? rise / steepest : 0;
}

/* Zero if too few edges lie where the grid has them. Pieces hide many. */
static float measure_edge_width(const Image *image, const Grid *grid, const SquareLevels *levels)
{
    float least_rise = float_max(fabsf(levels->usual[0] - levels->usual[1]) / 2, 4);
    float widths[2 * SQUARES];
    int count = 0, edges = 0;

    for (Bitboard rest = grid_area(grid); rest;) {
        Square square = bitboard_pop(&rest);
        float sign = square_parity(square) == levels->light_parity ? 1 : -1;

        for (int upward = 0; upward < 2; upward++) {
            Vec2 inward = vec2_at(!upward, upward);

            if (upward ? square_rank(square) == 0 : square_file(square) == 0)
                continue;
            widths[count] =
                edge_width(image, grid, vec2_along(square_centre(square), inward, -0.5f),
                           vec2_along((Vec2){0, 0}, inward, sign), least_rise);
            count += widths[count] > 0;
            edges++;
        }
    }
    return 5 * count >= 2 * edges ? median(widths, count) : 0;
}

static QualityCheck check_focus(float width)
{
    if (width == 0)
        return (QualityCheck){false, "no squares show under the grid: check its corners"};
    if (width > MAX_EDGE_WIDTH)
        return (QualityCheck){false, "blurred: focus on the board, and wipe the lens"};
    return GOOD;
}

PictureQuality picture_quality_assess(const Image *image, const Grid *grid)
{
    SquareLevels levels = measure_levels(image, grid);
    PictureQuality quality = {.brightness = levels.usual[levels.light_parity],
                              .tilt_degrees = measure_tilt_degrees(grid),
                              .square_pixels = measure_square_pixels(grid),
                              .edge_width = measure_edge_width(image, grid, &levels)};

    quality.light = check_light(&levels, grid);
    quality.angle = check_angle(&quality, image, grid);
    quality.focus = check_focus(quality.edge_width);
    return quality;
}
