/* Standard Algebraic Notation: written strictly, and read as loosely as people write it. */
#pragma once

#include "board/notation/coordinates.h"

/* A legal move, with + or # where due. NO_MOVE, a pass, is "--". */
MoveText san_format(const Position *position, Move move);

/* The same, for a caller that also wants the position after the move. */
MoveText san_format_and_make(Position *child, const Position *position, Move move);

/*
 * Finds the one legal move that the word names. Besides SAN it takes e2e4, e2-e4, Ng1-f3, 0-0,
 * e8Q, e8(Q), exd6e.p., ed, lower-case piece letters, figurines, a missing x, and trailing + # ! ?.
 */
bool san_parse(Move *out, const Position *position, Word word, Error *error);
