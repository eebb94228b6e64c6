/* Where each piece attacks on the 8 by 8 board. Sliders use magic bitboards. */
#pragma once

#include "board/bitboard.h"

/* Multiplying the relevant occupancy gathers its bits at the top, where they index a table. */
typedef struct Magic {
    Bitboard blockers;
    uint64_t multiplier;
    const Bitboard *attacks;
    unsigned shift;
} Magic;

typedef struct AttackTables {
    _Alignas(64) Magic bishop[SQUARES], rook[SQUARES];
    Bitboard pawn[COLORS][SQUARES], knight[SQUARES], king[SQUARES];
    Bitboard rising[SQUARES], falling[SQUARES]; /* Diagonals parallel to a1-h8 and to a8-h1. */
    Bitboard diagonals[SQUARES], straights[SQUARES];
    Bitboard between[SQUARES][SQUARES], line[SQUARES][SQUARES];
} AttackTables;

/* Filled before main() and constant from then on. */
extern AttackTables attack_tables;

static inline Bitboard magic_attacks(const Magic *magic, Bitboard occupied)
{
    return magic->attacks[(occupied & magic->blockers) * magic->multiplier >> magic->shift];
}

static inline Bitboard pawn_attacks(Color color, Square from)
{
    return attack_tables.pawn[color][from];
}

static inline Bitboard knight_attacks(Square from)
{
    return attack_tables.knight[from];
}

static inline Bitboard king_attacks(Square from)
{
    return attack_tables.king[from];
}

static inline Bitboard bishop_attacks(Square from, Bitboard occupied)
{
    return magic_attacks(&attack_tables.bishop[from], occupied);
}

static inline Bitboard rook_attacks(Square from, Bitboard occupied)
{
    return magic_attacks(&attack_tables.rook[from], occupied);
}

/* For any type but PAWN. */
static inline Bitboard piece_attacks(PieceType type, Square from, Bitboard occupied)
{
    switch (type) {
    case KNIGHT:
        return knight_attacks(from);
    case BISHOP:
        return bishop_attacks(from, occupied);
    case ROOK:
        return rook_attacks(from, occupied);
    case QUEEN:
        return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    default:
        return king_attacks(from);
    }
}

/* What a bishop and a rook reach on an empty board. */
static inline Bitboard bishop_pseudo_attacks(Square square)
{
    return attack_tables.diagonals[square];
}

static inline Bitboard rook_pseudo_attacks(Square square)
{
    return attack_tables.straights[square];
}

/* Without the two ends. Empty unless the squares share a rank, file or diagonal. */
static inline Bitboard squares_between(Square a, Square b)
{
    return attack_tables.between[a][b];
}

/* From edge to edge. Empty unless the squares share a rank, file or diagonal. */
static inline Bitboard line_through(Square a, Square b)
{
    return attack_tables.line[a][b];
}
