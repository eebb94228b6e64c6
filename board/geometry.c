#include "board/geometry.h"

#include <assert.h>

enum { SIZES = FILES - MIN_BOARD_SIDE + 1 };

static Geometry geometries[SIZES][SIZES];

static Geometry measure(int files, int ranks)
{
    Bitboard first_rank = square_bit(files) - 1;
    Geometry geometry = {.files = files, .ranks = ranks};

    for (int rank = 0; rank < ranks; rank++)
        geometry.area |= first_rank << FILES * rank;
    geometry.back_rank[WHITE] = first_rank;
    geometry.back_rank[BLACK] = geometry.area & rank_bits(ranks - 1);
    geometry.end_ranks = geometry.back_rank[WHITE] | geometry.back_rank[BLACK];
    if (ranks == RANKS) {
        geometry.double_step_via[WHITE] = geometry.area & rank_bits(2);
        geometry.double_step_via[BLACK] = geometry.area & rank_bits(RANKS - 3);
    }
    return geometry;
}

AT_START_UP static void fill_geometries(void)
{
    for (int i = 0; i < SIZES; i++) {
        for (int j = 0; j < SIZES; j++)
            geometries[i][j] = measure(MIN_BOARD_SIDE + i, MIN_BOARD_SIDE + j);
    }
}

const Geometry *geometry_of(int files, int ranks)
{
    assert(files >= MIN_BOARD_SIDE && files <= FILES && ranks >= MIN_BOARD_SIDE && ranks <= RANKS);
    return &geometries[files - MIN_BOARD_SIDE][ranks - MIN_BOARD_SIDE];
}
