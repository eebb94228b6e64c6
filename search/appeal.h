/* How readily a move catches a person's eye, before any calculation. */
#pragma once

#include "board/base/random.h"
#include "board/position.h"

/* About 0 for an aimless move, 100 for a natural one, and several hundred for an obvious one. */
int appeal_of(const Position *position, Move move);

/* Leaves at most `count` moves: the most appealing, to a glance that differs each time. */
void appeal_keep_most(MoveList *list, const Position *position, int count, Random *random);

/* 0 in a corner, and 6 in the middle of an 8 by 8 board. */
static inline int appeal_centrality(const Geometry *geometry, Square square)
{
    int file = square_file(square);
    int rank = square_rank(square);

    return int_min(file, geometry->files - 1 - file) + int_min(rank, geometry->ranks - 1 - rank);
}
