/* Moves as UCI writes them: e2e4, e7e8q, and 0000 for none. */
#pragma once

#include "board/base/text.h"
#include "board/position.h"

/* Returned by value, to be used in place. */
typedef struct MoveText {
    char text[12];
} MoveText;

/* With `chess960`, castling is the king taking its own rook; otherwise it is like e1g1. */
MoveText coordinates_format(Move move, bool chess960);

/* The legal move that the word names, or NO_MOVE. Castling may be written either way. */
Move coordinates_parse(const Position *position, Word word);
