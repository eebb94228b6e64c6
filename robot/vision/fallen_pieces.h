/* Pieces that are still about their squares, but no longer stand on them. */
#pragma once

#include "robot/vision/evidence.h"

/*
 * The squares whose piece `after` has left in place, but whose middle has become bare board. A
 * nudged piece still covers the middle; one that has tipped over lies beside it.
 */
Bitboard fallen_pieces(const Evidence *evidence, const Position *after);
