/* The pixels of a view that a standing piece covers, as it leans away from the camera. */
#pragma once

#include "board/position.h"
#include "robot/vision/rectified_view.h"

/* How far the top of a piece one square tall appears from its base, in squares. */
typedef struct Parallax {
    Vec2 at_middle; /* Of the board. */
    float spread;   /* What each square of distance from the middle adds: a near camera has more. */
} Parallax;

#define OUTLINE_SOFTNESS 0.06f

/* A cone with round ends, in squares, and the block of pixels that holds it. */
typedef struct Outline {
    Vec2 base, axis;
    float per_length; /* One over the axis's squared length. */
    float base_radius, top_radius;
    int left, right, bottom, top;
} Outline;

enum { MAX_SILHOUETTE_PIXELS = 6 * CELL * CELL };

typedef struct SilhouettePixel {
    int16_t x, y; /* May lie off the board. */
    float weight;
} SilhouettePixel;

typedef struct Silhouette {
    int count;
    SilhouettePixel pixels[MAX_SILHOUETTE_PIXELS];
} Silhouette;

Vec2 parallax_at(const Parallax *parallax, const Geometry *geometry, Square square);

/* For a Staunton piece of the usual proportions, widened all round by `margin` squares. */
Outline outline_of(Vec2 parallax, Square square, PieceType type, float margin);

/* 1 inside, falling to 0 across the outline. */
static inline float outline_weight(const Outline *outline, int x, int y)
{
    Vec2 from_base = vec2_along(vec2_minus((Vec2){0.5f / CELL, 0.5f / CELL}, outline->base),
                                vec2_at(x, y), 1.0f / CELL);
    float up = clamped(vec2_dot(from_base, outline->axis) * outline->per_length, 0, 1);
    float outside = float_min(vec2_length(from_base) - outline->base_radius,
                              vec2_length(vec2_along(from_base, outline->axis, -up)) -
                                  blend(outline->base_radius, outline->top_radius, up));

    return ramp(outside, OUTLINE_SOFTNESS, -OUTLINE_SOFTNESS);
}

/* Lists the pixels of outline_of(). */
void silhouette_draw(Silhouette *out, Vec2 parallax, Square square, PieceType type, float margin);

/* The pixel's index after a shift, or -1 if that is off the board. */
static inline int silhouette_pixel_index(SilhouettePixel pixel, int dx, int dy,
                                         const Geometry *geometry)
{
    int x = pixel.x + dx;
    int y = pixel.y + dy;

    return x >= 0 && y >= 0 && x < geometry->files * CELL && y < geometry->ranks * CELL
               ? pixel_index(x, y)
               : -1;
}

/* Raises a layer to the silhouettes of the position's pieces on the given squares. */
void silhouettes_paint(PixelMap *layer, const Parallax *parallax, const Position *position,
                       Bitboard squares, float margin);

static inline Bitboard with_neighbours(Bitboard squares)
{
    Bitboard row = squares | toward_file_a(squares) | toward_file_h(squares);

    return row | advance(WHITE, row) | advance(BLACK, row);
}

static inline Bitboard squares_changed(const Position *before, const Position *after)
{
    Bitboard changed = 0;

    for (Square square = 0; square < SQUARES; square++)
        changed |= piece_at(before, square) != piece_at(after, square) ? square_bit(square) : 0;
    return changed;
}
