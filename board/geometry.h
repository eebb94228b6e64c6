/* The size of a board, as masks over the 8 by 8 one. a1 is always a corner. */
#pragma once

#include "board/bitboard.h"

enum { MIN_BOARD_SIDE = 4 };

typedef struct Geometry {
    Bitboard area;
    Bitboard end_ranks; /* Both back ranks, where pawns promote. */
    Bitboard back_rank[COLORS];
    Bitboard double_step_via[COLORS]; /* Empty unless the board has 8 ranks. */
    int files, ranks;
} Geometry;

/* Each side is from MIN_BOARD_SIDE to 8. Equal sizes give the same pointer, valid for ever. */
const Geometry *geometry_of(int files, int ranks);

static inline bool geometry_is_standard(const Geometry *geometry)
{
    return geometry->area == ALL_SQUARES;
}

/* 0 in a corner, and 6 in the middle of an 8 by 8 board. */
static inline int geometry_centrality(const Geometry *geometry, Square square)
{
    return int_min(square_file(square), geometry->files - 1 - square_file(square)) +
           int_min(square_rank(square), geometry->ranks - 1 - square_rank(square));
}

/* 0 on the side's own back rank. */
static inline int geometry_relative_rank(const Geometry *geometry, Color color, Square square)
{
    return color == WHITE ? square_rank(square) : geometry->ranks - 1 - square_rank(square);
}
