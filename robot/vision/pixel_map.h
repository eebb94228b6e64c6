/* One number for each pixel of the rectified view, the board seen from above; and filters. */
#pragma once

#include "board/piece.h"
#include "robot/vision/numbers.h"

enum { CELL = 20, VIEW_SIDE = FILES * CELL, VIEW_PIXELS = VIEW_SIDE * VIEW_SIDE };

/* Rows run from rank 1, with CELL pixels to the side of a square. */
typedef struct PixelMap {
    float at[VIEW_PIXELS];
} PixelMap;

static inline int pixel_index(int x, int y)
{
    return y * VIEW_SIDE + x;
}

/* The index of a square's pixel, counted within the square. */
static inline int square_pixel(Square square, int x, int y)
{
    return pixel_index(square_file(square) * CELL + x, square_rank(square) * CELL + y);
}

static inline Square pixel_square(int index)
{
    return square_at(index % VIEW_SIDE / CELL, index / VIEW_SIDE / CELL);
}

typedef enum Filter { FILTER_MEAN, FILTER_LEAST, FILTER_MOST } Filter;

/* Replaces each pixel by the mean, least or most of the block that reaches `radius` around it. */
void pixel_map_filter(PixelMap *layer, Filter filter, int radius);

/* The mean over a square, weighted toward its middle. */
float pixel_map_mean(const PixelMap *layer, Square square);
