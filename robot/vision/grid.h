/* Where a board lies in a picture. Board coordinates count squares from the outer corner of a1. */
#pragma once

#include "board/base/error.h"
#include "board/geometry.h"
#include "robot/vision/homography.h"

enum { GRID_CORNERS = 4 };

typedef struct Grid {
    int files, ranks;
    Homography to_picture;
} Grid;

/* Corners go a1, h1, h8, a8. False unless they make a convex figure. */
bool grid_from_corners(Grid *out, int files, int ranks, const Vec2 corners[GRID_CORNERS]);

/* Reads four corners written as "x,y x,y x,y x,y". */
bool grid_parse(Grid *out, const Geometry *geometry, const char *text, Error *error);

Vec2 grid_corner(const Grid *grid, int index);

/* The same board, with the next corner as a1; files and ranks change places. */
Grid grid_turned(const Grid *grid);

/* How far the corner that moved most has moved, in squares. */
float grid_shift(const Grid *from, const Grid *to);

/* Whether the middle of every square is inside a picture of this size. */
bool grid_is_within(const Grid *grid, int width, int height);

static inline Vec2 square_centre(Square square)
{
    return (Vec2){(float)square_file(square) + 0.5f, (float)square_rank(square) + 0.5f};
}
