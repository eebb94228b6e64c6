/* Random keys whose exclusive-or identifies a position. They are the same on every machine. */
#pragma once

#include "board/piece.h"

typedef uint64_t Key;

typedef struct Zobrist {
    Key piece[PIECES][SQUARES];
    Key castling_rook[SQUARES];
    Key en_passant[SQUARES + 1]; /* 0 for NO_SQUARE. */
    Key black_to_move;
} Zobrist;

/* Filled before main() and constant from then on. */
extern Zobrist zobrist;
