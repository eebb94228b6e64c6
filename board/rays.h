/* Sliding moves found the slow way, step by step. The magic tables are built from these. */
#pragma once

#include "board/bitboard.h"

/* The squares from `from` in one direction, up to and including the first that is occupied. */
Bitboard ray_walk(Square from, int file_step, int rank_step, Bitboard occupied);

/* For BISHOP or ROOK. */
Bitboard ray_attacks(PieceType type, Square from, Bitboard occupied);

/* The squares where a piece would shorten the slider's reach: its rays without their ends. */
Bitboard ray_blockers(PieceType type, Square from);
