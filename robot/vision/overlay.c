#include "robot/vision/overlay.h"

#include <stdio.h>

/* The font's functions are static, and not all of them are used. */
#pragma GCC diagnostic ignored "-Wunused-function"
#include <stb/stb_easy_font.h>

static const Rgb GRID_COLOR = {0, 200, 255};
static const Rgb STRAY_COLOR = {255, 40, 40};
static const Rgb BACKDROP = {0, 0, 0};
static const Rgb verdict_colors[] = {[VERDICT_NONE] = {230, 230, 230},
                                     [VERDICT_UNSURE] = {255, 170, 0},
                                     [VERDICT_MOVE] = {40, 255, 40}};

/* Lines grow with the picture. */
static int line_width(const Image *image)
{
    return int_max(image->width, image->height) / 900 + 1;
}

static void fill_box(Image *image, int left, int top, int width, int height, Rgb color)
{
    for (int y = int_max(top, 0); y < int_min(top + height, image->height); y++) {
        for (int x = int_max(left, 0); x < int_min(left + width, image->width); x++)
            *image_at(image, x, y) = color;
    }
}

/* The ends are in board coordinates. */
static void draw_line(Image *image, const Grid *grid, Vec2 from, Vec2 to, int weight, Rgb color)
{
    Vec2 start = homography_apply(&grid->to_picture, from);
    Vec2 whole = vec2_minus(homography_apply(&grid->to_picture, to), start);
    int steps = int_min((int)vec2_length(whole) + 1, 2 * IMAGE_MAX_SIDE);
    int size = weight * line_width(image);

    for (int i = 0; i <= steps; i++) {
        Vec2 at = vec2_along(start, whole, (float)i / (float)steps);

        fill_box(image, (int)lroundf(at.x) - size / 2, (int)lroundf(at.y) - size / 2, size, size,
                 color);
    }
}

static void draw_text(Image *image, int left, int top, const char *text, Rgb color)
{
    enum { MAX_LETTERS = 96, BOXES_A_LETTER = 12, LINE_HEIGHT = 11 };
    struct {
        struct {
            float x, y, z;
            uint8_t color[4];
        } corners[4];
    } boxes[MAX_LETTERS * BOXES_A_LETTER];
    char letters[MAX_LETTERS];
    int scale = line_width(image) + (image->width >= 600);

    snprintf(letters, sizeof letters, "%s", text);

    int count = stb_easy_font_print(2, 2, letters, NULL, boxes, (int)sizeof boxes);

    fill_box(image, left, top, (stb_easy_font_width(letters) + 3) * scale,
             (LINE_HEIGHT + 1) * scale, BACKDROP);
    for (int i = 0; i < count; i++) {
        int x = (int)boxes[i].corners[0].x;
        int y = (int)boxes[i].corners[0].y;

        fill_box(image, left + x * scale, top + y * scale, ((int)boxes[i].corners[2].x - x) * scale,
                 ((int)boxes[i].corners[2].y - y) * scale, color);
    }
}

void overlay_grid(Image *image, const Grid *grid)
{
    for (int file = 0; file <= grid->files; file++)
        draw_line(image, grid, vec2_at(file, 0), vec2_at(file, grid->ranks), 1, GRID_COLOR);
    for (int rank = 0; rank <= grid->ranks; rank++)
        draw_line(image, grid, vec2_at(0, rank), vec2_at(grid->files, rank), 1, GRID_COLOR);
    for (int i = 0; i < GRID_CORNERS; i++) {
        Square square = square_at(i % 2 * (grid->files - 1), i / 2 * (grid->ranks - 1));
        Vec2 at = homography_apply(&grid->to_picture, square_centre(square));

        draw_text(image, (int)at.x, (int)at.y, square_name(square).text, GRID_COLOR);
    }
}

static void draw_arrow(Image *image, const Grid *grid, Move move, Rgb color)
{
    Vec2 tail = square_centre(move_from(move));
    Vec2 tip = square_centre(move_to(move));
    Vec2 back = vec2_along((Vec2){0, 0}, vec2_minus(tail, tip), 0.3f / vec2_distance(tail, tip));
    Vec2 aside = {-back.y, back.x};

    draw_line(image, grid, tail, tip, 3, color);
    draw_line(image, grid, tip, vec2_along(vec2_along(tip, back, 1), aside, 0.6f), 3, color);
    draw_line(image, grid, tip, vec2_along(vec2_along(tip, back, 1), aside, -0.6f), 3, color);
}

static void draw_cross(Image *image, const Grid *grid, Square square)
{
    static const Vec2 arms[] = {{0.3f, 0.3f}, {0.3f, -0.3f}};
    Vec2 centre = square_centre(square);

    for (int i = 0; i < LENGTH(arms); i++)
        draw_line(image, grid, vec2_along(centre, arms[i], -1), vec2_along(centre, arms[i], 1), 2,
                  STRAY_COLOR);
}

void overlay_reading(Image *image, const Grid *grid, const MoveReading *reading,
                     const char *caption)
{
    for (Bitboard rest = reading->strays; rest;)
        draw_cross(image, grid, bitboard_pop(&rest));
    for (int i = 0; i < reading->count; i++)
        draw_arrow(image, grid, reading->candidates[i], verdict_colors[reading->verdict]);
    draw_text(image, 0, 0, caption, verdict_colors[reading->verdict]);
}
