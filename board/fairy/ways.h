/* The ways of moving that fairy pieces are made of. A new way is one more row of `way_rules`. */
#pragma once

#include "board/attacks.h"

typedef enum Gait {
    LEAPS,   /* Either step, in any direction and over anything. */
    RIDES,   /* Repeats a step until it is blocked. The step's two numbers share no factor. */
    ADVANCES /* Forward only: moves by the first step and captures by the second. */
} Gait;

typedef struct Stride {
    int files, ranks;
} Stride;

typedef struct WayRule {
    const char *name;
    Gait gait;
    Stride steps[2];
} WayRule;

/* An index into `way_rules`. Only the ways that the code refers to need a constant. */
typedef int Way;
enum { WAY_PAWN, WAY_BEROLINA, WAY_KNIGHT, WAY_BISHOP, WAY_ROOK, WAY_KING };

static const WayRule way_rules[] = {
    [WAY_PAWN] = {"pawn", ADVANCES, {{0, 1}, {1, 1}}},
    [WAY_BEROLINA] = {"berolina", ADVANCES, {{1, 1}, {0, 1}}},
    [WAY_KNIGHT] = {"knight", LEAPS, {{1, 2}}},
    [WAY_BISHOP] = {"bishop", RIDES, {{1, 1}}},
    [WAY_ROOK] = {"rook", RIDES, {{0, 1}}},
    [WAY_KING] = {"king", LEAPS, {{0, 1}, {1, 1}}},
    {"camel", LEAPS, {{1, 3}}},
    {"nightrider", RIDES, {{1, 2}}},
};

enum { WAYS = LENGTH(way_rules) };

/* Put before a loop over the ways, so that each pass is compiled for its own rule. */
#define UNROLLED _Pragma("GCC unroll 32")

typedef struct WayTables {
    Bitboard reach[WAYS][COLORS][SQUARES];   /* What is attacked on an empty board. */
    Bitboard advance[WAYS][COLORS][SQUARES]; /* Where a way that ADVANCES goes without capturing. */
    Bitboard stops[SQUARES][SQUARES];
} WayTables;

/* Filled before main() and constant from then on. */
extern WayTables way_tables;

static ALWAYS_INLINE bool way_rides(Way way)
{
    return way_rules[way].gait == RIDES;
}

static ALWAYS_INLINE Bitboard way_reach(Way way, Color color, Square from)
{
    return way_tables.reach[way][way_rules[way].gait == ADVANCES ? color : WHITE][from];
}

/* The squares where a rider can be stopped between two others, along any straight line. */
static inline Bitboard stops_between(Square a, Square b)
{
    return way_tables.stops[a][b];
}

/* What any rider attacks, without the help of magics. */
Bitboard way_ride(Way way, Square from, Bitboard occupied);

/* A piece of one colour on A attacks B exactly if one of the other colour on B would attack A. */
static ALWAYS_INLINE Bitboard way_attacks(Way way, Color color, Square from, Bitboard occupied)
{
    if (way == WAY_BISHOP)
        return bishop_attacks(from, occupied);
    if (way == WAY_ROOK)
        return rook_attacks(from, occupied);
    return way_rides(way) ? way_ride(way, from, occupied) : way_reach(way, color, from);
}
