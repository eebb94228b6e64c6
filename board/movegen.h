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

static inline bool position_is_checkmate(const Position *position)
{
    return position->checkers && movegen_count(position) == 0;
}
