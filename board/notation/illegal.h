/* Why a move is illegal, in words for a beginner. Each sets the error and returns false. */
#pragma once

#include "board/position.h"

/* No legal move may lead from `from` to `to`. A king's two steps sideways are taken as castling. */
bool illegal_explain(const Position *position, Square from, Square to, Error *error);

/* Castling on that wing must be illegal. */
bool illegal_explain_castling(const Position *position, bool kingside, Error *error);

/* Where the piece on a square could go if the board were otherwise empty, captures included. */
Bitboard empty_board_targets(const Position *position, Square from);
