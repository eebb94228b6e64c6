/* The movements that fairy pieces are made of. A new movement is one more row of `movement_rules`.
 */
#pragma once

#include "board/attacks.h"

typedef enum MovementKind {
    LEAPER,   /* Either step, in any direction and over anything. */
    RIDER,    /* Repeats a step until it is blocked. The step's two numbers share no factor. */
    PAWN_LIKE /* Forward only: moves by the first step and captures by the second. */
} MovementKind;

typedef struct MoveVector {
    int files, ranks;
} MoveVector;

typedef struct MovementRule {
    const char *name;
    MovementKind kind;
    MoveVector steps[2];
} MovementRule;

/* An index into `movement_rules`. Only the movements that the code refers to need a constant. */
typedef int Movement;
enum {
    MOVEMENT_PAWN,
    MOVEMENT_BEROLINA,
    MOVEMENT_KNIGHT,
    MOVEMENT_BISHOP,
    MOVEMENT_ROOK,
    MOVEMENT_KING
};

static const MovementRule movement_rules[] = {
    [MOVEMENT_PAWN] = {"pawn", PAWN_LIKE, {{0, 1}, {1, 1}}},
    [MOVEMENT_BEROLINA] = {"berolina", PAWN_LIKE, {{1, 1}, {0, 1}}},
    [MOVEMENT_KNIGHT] = {"knight", LEAPER, {{1, 2}}},
    [MOVEMENT_BISHOP] = {"bishop", RIDER, {{1, 1}}},
    [MOVEMENT_ROOK] = {"rook", RIDER, {{0, 1}}},
    [MOVEMENT_KING] = {"king", LEAPER, {{0, 1}, {1, 1}}},
    {"camel", LEAPER, {{1, 3}}},
    {"nightrider", RIDER, {{1, 2}}},
};

enum { MOVEMENTS = LENGTH(movement_rules) };

/* Put before a loop over the movements, so that each pass is compiled for its own rule. */
#define UNROLLED _Pragma("GCC unroll 32")

typedef struct MovementTables {
    Bitboard reach[MOVEMENTS][COLORS][SQUARES]; /* What is attacked on an empty board. */
    Bitboard advance[MOVEMENTS][COLORS]
                    [SQUARES]; /* Where a movement that is PAWN_LIKE goes without capturing. */
    Bitboard stops[SQUARES][SQUARES];
} MovementTables;

/* Filled before main() and constant from then on. */
extern MovementTables movement_tables;

static ALWAYS_INLINE bool movement_rides(Movement movement)
{
    return movement_rules[movement].kind == RIDER;
}

static ALWAYS_INLINE Bitboard movement_reach(Movement movement, Color color, Square from)
{
    return movement_tables
        .reach[movement][movement_rules[movement].kind == PAWN_LIKE ? color : WHITE][from];
}

/* The squares where a rider can be stopped between two others, along any straight line. */
static inline Bitboard rider_squares_between(Square a, Square b)
{
    return movement_tables.stops[a][b];
}

/* What any rider attacks, without the help of magics. */
Bitboard movement_ride(Movement movement, Square from, Bitboard occupied);

/* A piece of one colour on A attacks B exactly if one of the other colour on B would attack A. */
static ALWAYS_INLINE Bitboard movement_attacks(Movement movement, Color color, Square from,
                                               Bitboard occupied)
{
    if (movement == MOVEMENT_BISHOP)
        return bishop_attacks(from, occupied);
    if (movement == MOVEMENT_ROOK)
        return rook_attacks(from, occupied);
    return movement_rides(movement) ? movement_ride(movement, from, occupied)
                                    : movement_reach(movement, color, from);
}
