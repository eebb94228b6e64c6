/* The types of piece in a game of fairy chess: each is a letter and some ways of moving. */
#pragma once

#include "board/base/error.h"
#include "board/fairy/ways.h"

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
typedef struct Scope {
    Bitboard leaps;    /* Moves or captures, and cannot be blocked. */
    Bitboard advances; /* Only moves. */
    Bitboard captures; /* Only captures. */
    Bitboard attacks;  /* Leaps, captures and rides. */
} Scope;

typedef struct FairyType {
    Bitboard in_way[WAYS]; /* All squares for each of its ways, and none for the others. */
    Scope scope[COLORS][SQUARES];
    char letter; /* White's, in upper case. */
    int value;   /* A rough worth in centipawns, from its mobility. */
} FairyType;

/* Positions point to their army, which must outlive them. Threads may share it. */
typedef struct Army {
    FairyType types[MAX_FAIRY_TYPES];
    int count;
} Army;

/* The ordinary pieces, and X, A, C and Z. */
void army_init(Army *army);

/* Adds a compound from a definition such as "W=knight+king". */
bool army_define(Army *army, const char *definition, Error *error);

/* As in a FEN. A letter that names no piece gives NO_PIECE. */
Piece army_piece(const Army *army, char letter);
char army_letter(const Army *army, Piece piece);

typedef struct WayNames {
    char text[16 * WAYS];
} WayNames;

/* Such as "knight+king". */
WayNames army_describe(const Army *army, PieceType type);

/* Only these two step twice, promote, and take or are taken en passant. */
static inline bool type_is_pawn(PieceType type)
{
    return type == PAWN || type == BEROLINA;
}

static ALWAYS_INLINE Bitboard type_rides(const FairyType *type, Square from, Bitboard occupied)
{
    Bitboard attacks = 0;

    UNROLLED
    for (Way way = 0; way < WAYS; way++) {
        if (way_rides(way) && type->in_way[way])
            attacks |= way_attacks(way, WHITE, from, occupied);
    }
    return attacks;
}

static ALWAYS_INLINE Bitboard type_attacks(const FairyType *type, Color color, Square from,
                                           Bitboard occupied)
{
    const Scope *scope = &type->scope[color][from];

    return scope->leaps | scope->captures | type_rides(type, from, occupied);
}
