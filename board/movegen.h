/* Fully legal move generation. */
#pragma once

#include "board/position.h"

/* Each replaces the list's contents. Noisy and quiet moves, as in move_is_noisy(), make up all. */
void movegen_all(const Position *position, MoveList *list);
void movegen_noisy(const Position *position, MoveList *list);

/* `danger` is every square that the opponent would attack were the mover's king taken off. */
void movegen_quiet(const Position *position, Bitboard danger, MoveList *list);

int movegen_count(const Position *position);

/* Judges any 16 bits, such as a move from a hash table or a file. */
bool move_is_legal(const Position *position, Move move);

/* A quick filter for a legal move: it is true of every check, and of a few other moves. */
static inline bool move_may_give_check(const Position *position, Move move)
{
    Color us = position->side;
    Square king = king_square(position, opponent_of(us));
    PieceType type = piece_type(piece_at(position, move_from(move)));
    Bitboard vacated = occupied_squares(position) ^ square_bit(move_from(move));
    Bitboard sliders =
        position->by_color[us] & (diagonal_sliders(position) | orthogonal_sliders(position));
    Bitboard attacks = type == PAWN ? pawn_attacks(us, move_to(move))
                                    : piece_attacks(type, move_to(move), vacated);

    return move_kind(move) > MOVE_DOUBLE_STEP || bitboard_has(attacks, king) ||
           line_through(king, move_from(move)) & sliders & vacated;
}

static inline bool position_is_checkmate(const Position *position)
{
    return position->checkers && movegen_count(position) == 0;
}
