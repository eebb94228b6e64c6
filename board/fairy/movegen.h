/* Fully legal move generation for fairy positions. */
#pragma once

#include "board/fairy/position.h"

/* At worst, each of sixteen pieces reaches every square that none of them stands on. */
enum { MAX_FAIRY_MOVES = MAX_SIDE_PIECES * (SQUARES - MAX_SIDE_PIECES) };

typedef struct FairyMoves {
    int count;
    Move moves[MAX_FAIRY_MOVES];
} FairyMoves;

void fairy_list_moves(const FairyPosition *position, FairyMoves *list);
int fairy_count_moves(const FairyPosition *position);
bool fairy_has_move(const FairyPosition *position);

/* Judges any 16 bits, such as a move that worked in another position. */
bool fairy_move_is_legal(const FairyPosition *position, Move move);

static inline bool fairy_is_checkmate(const FairyPosition *position)
{
    return position->checkers && !fairy_has_move(position);
}

/* Where the pawn lands by repeating one of its single steps, `once`. */
static inline Bitboard fairy_double_steps(const FairyPosition *position, Square from, Bitboard once)
{
    const MoveMasks *masks = fairy_rules_at(position, from)->masks[position->side];
    Bitboard twice = 0;

    for (once &= position->geometry->double_step_via[position->side]; once;) {
        Square via = bitboard_pop(&once);

        twice |= masks[via].advances & square_bit(2 * via - from);
    }
    return twice & ~fairy_occupied(position);
}

/* Where a piece of the side to move could go, were its king of no concern; en passant apart. */
static ALWAYS_INLINE Bitboard fairy_targets(const FairyPosition *position, Square from)
{
    Color us = position->side;
    const FairyType *type = fairy_rules_at(position, from);
    const MoveMasks *masks = &type->masks[us][from];
    Bitboard occupied = fairy_occupied(position);
    Bitboard once = masks->advances & ~occupied;
    Bitboard targets = once | (masks->captures & occupied);

    if (type_is_pawn(fairy_type_at(position, from)))
        targets |= fairy_double_steps(position, from, once);
    else
        targets |= masks->leaps | type_rides(type, from, occupied);
    return targets & position->geometry->area & ~position->by_color[us];
}

/* Whether every move of the piece on this square is a promotion. */
static inline bool fairy_promotes(const FairyPosition *position, Square from)
{
    return type_is_pawn(fairy_type_at(position, from)) &&
           (advance(position->side, square_bit(from)) & position->geometry->end_ranks);
}

/* The move to one of fairy_targets(), for a piece that does not promote. */
static inline Move fairy_move_to(const FairyPosition *position, Square from, Square to)
{
    bool twice = type_is_pawn(fairy_type_at(position, from)) &&
                 __builtin_abs(square_rank(to) - square_rank(from)) == 2;

    return move_of(from, to, twice ? MOVE_DOUBLE_STEP : MOVE_NORMAL);
}
