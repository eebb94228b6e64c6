/* A move in 16 bits: origin, target and kind. Sample files store this layout. */
#pragma once

#include "board/piece.h"

typedef uint16_t Move;

enum { NO_MOVE = 0 };

typedef enum MoveKind {
    MOVE_NORMAL,
    MOVE_DOUBLE_STEP,
    MOVE_EN_PASSANT,
    MOVE_CASTLE, /* The target is the king's own rook, which also serves Chess960. */
    MOVE_TO_KNIGHT,
    MOVE_TO_BISHOP,
    MOVE_TO_ROOK,
    MOVE_TO_QUEEN
} MoveKind;

/*
 * 24 pieces cannot have more. Queens reach each of the 40 other squares from at most 8 directions,
 * and those moves need 12 queens; 8 pawns add 96, and 3 knights and the king 34.
 */
enum { MAX_MOVES = 464 };

typedef struct MoveList {
    int count;
    Move moves[MAX_MOVES];
} MoveList;

static inline Move move_of(Square from, Square to, MoveKind kind)
{
    return (Move)(from | to << 6 | (int)kind << 12);
}

static inline Move move_promoting(Square from, Square to, PieceType type)
{
    return move_of(from, to, (MoveKind)(MOVE_TO_KNIGHT + type - KNIGHT));
}

static inline Square move_from(Move move)
{
    return move & 63;
}

static inline Square move_to(Move move)
{
    return move >> 6 & 63;
}

/* Origin and target as one number below SQUARES * SQUARES. */
static inline int move_from_to(Move move)
{
    return move & 4095;
}

static inline MoveKind move_kind(Move move)
{
    return (MoveKind)(move >> 12);
}

static inline bool move_is_promotion(Move move)
{
    return move_kind(move) >= MOVE_TO_KNIGHT;
}

static inline PieceType move_promotion(Move move)
{
    return KNIGHT + (int)move_kind(move) - MOVE_TO_KNIGHT;
}

/* Where the two pieces of a castling move land. */
static inline Square castle_king_target(Move move)
{
    int file = move_to(move) > move_from(move) ? FILE_G : FILE_C;

    return square_at(file, square_rank(move_from(move)));
}

static inline Square castle_rook_target(Move move)
{
    int file = move_to(move) > move_from(move) ? FILE_F : FILE_D;

    return square_at(file, square_rank(move_from(move)));
}

/* The square of the pawn that an en-passant move takes. */
static inline Square en_passant_victim(Move move)
{
    return square_at(square_file(move_to(move)), square_rank(move_from(move)));
}

static inline bool move_list_has(const MoveList *list, Move move)
{
    for (int i = 0; i < list->count; i++) {
        if (list->moves[i] == move)
            return true;
    }
    return false;
}
