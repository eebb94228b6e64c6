/* The types of piece in a game of fairy chess: each is a letter and some movements. */
#pragma once

#include "board/base/error.h"
#include "board/fairy/movements.h"

/* PieceType carries on past the ordinary six, so a Piece means the same as in the main core. */
enum {
    BEROLINA = NO_TYPE + 1,
    ARCHBISHOP,
    CHANCELLOR,
    AMAZON,
    FIRST_USER_TYPE,
    MAX_FAIRY_TYPES = 26 + 1 /* One for each letter, and NO_TYPE. */
};

/* What a piece can do from one square of an empty board. */
typedef struct MoveMasks {
    Bitboard leaps;    /* Moves or captures, and cannot be blocked. */
    Bitboard advances; /* Only moves. */
    Bitboard captures; /* Only captures. */
    Bitboard attacks;  /* Leaps, captures and rides. */
} MoveMasks;

typedef struct FairyType {
    Bitboard in_movement[MOVEMENTS]; /* All squares for each of its movements, and none for the
                                        others. */
    MoveMasks masks[COLORS][SQUARES];
    char letter; /* White's, in upper case. */
    int value;   /* A rough worth in centipawns, from its mobility. */
} FairyType;

/* Positions point to their piece set, which must outlive them. Threads may share it. */
typedef struct PieceSet {
    FairyType types[MAX_FAIRY_TYPES];
    int count;
} PieceSet;

/* The ordinary pieces, and X, A, C and Z. */
void piece_set_init(PieceSet *piece_set);

/* Adds a compound from a definition such as "W=knight+king". */
bool piece_set_define(PieceSet *piece_set, const char *definition, Error *error);

/* As in a FEN. A letter that names no piece gives NO_PIECE. */
Piece piece_set_piece(const PieceSet *piece_set, char letter);
char piece_set_letter(const PieceSet *piece_set, Piece piece);

typedef struct MovementNames {
    char text[16 * MOVEMENTS];
} MovementNames;

/* Such as "knight+king". */
MovementNames piece_set_describe(const PieceSet *piece_set, PieceType type);

/* Only these two step twice, promote, and take or are taken en passant. */
static inline bool type_is_pawn(PieceType type)
{
    return type == PAWN || type == BEROLINA;
}

static ALWAYS_INLINE Bitboard type_rides(const FairyType *type, Square from, Bitboard occupied)
{
    Bitboard attacks = 0;

    UNROLLED
    for (Movement movement = 0; movement < MOVEMENTS; movement++) {
        if (movement_rides(movement) && type->in_movement[movement])
            attacks |= movement_attacks(movement, WHITE, from, occupied);
    }
    return attacks;
}

static ALWAYS_INLINE Bitboard type_attacks(const FairyType *type, Color color, Square from,
                                           Bitboard occupied)
{
    const MoveMasks *masks = &type->masks[color][from];

    return masks->leaps | masks->captures | type_rides(type, from, occupied);
}
