/* Fully legal move generation. */
#pragma once

#include "board/position.h"

/* Each replaces the list's contents. Noisy and quiet moves, as in move_is_noisy(), make up all. */
void movegen_all(const Position *position, MoveList *list);
void movegen_noisy(const Position *position, MoveList *list);
void movegen_quiet(const Position *position, MoveList *list);

int movegen_count(const Position *position);

/* Judges any 16 bits, such as a move from a hash table or a file. */
bool move_is_legal(const Position *position, Move move);

/* Every square that a side attacks or defends. */
Bitboard attacked_squares(const Position *position, Color by);

static inline bool position_is_checkmate(const Position *position)
{
    return position->checkers && movegen_count(position) == 0;
}
