/* One number for each sample of the board seen from straight above, and filters on them. */
#pragma once

#include "board/piece.h"
#include "robot/vision/numbers.h"

enum { CELL = 20, VIEW_SIDE = FILES * CELL, VIEW_SAMPLES = VIEW_SIDE * VIEW_SIDE };

/* Rows run from rank 1, with CELL samples to the side of a square. */
typedef struct SampleMap {
    float at[VIEW_SAMPLES];
} SampleMap;

static inline int sample_index(int x, int y)
{
    return y * VIEW_SIDE + x;
}

/* The index of a square's sample, counted within the square. */
static inline int square_sample(Square square, int x, int y)
{
    return sample_index(square_file(square) * CELL + x, square_rank(square) * CELL + y);
}

typedef enum Filter { FILTER_MEAN, FILTER_LEAST, FILTER_MOST } Filter;

/* Replaces each sample by the mean, least or most of the block that reaches `radius` around it. */
void sample_map_filter(SampleMap *layer, Filter filter, int radius);

/* The mean over a square, weighted toward its middle. */
float sample_map_mean(const SampleMap *layer, Square square);
