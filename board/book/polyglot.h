/* The Polyglot book format: its keys, its moves and its 16-byte entries. */
#pragma once

#include "board/position.h"

enum { POLYGLOT_ENTRY_BYTES = 16, POLYGLOT_MAX_WEIGHT = UINT16_MAX };

/* The format's fourth field, for learning, is ignored and is written as 0. */
typedef struct PolyglotEntry {
    uint64_t key;
    uint16_t move, weight;
} PolyglotEntry;

PolyglotEntry polyglot_entry_read(const uint8_t *bytes);
void polyglot_entry_write(uint8_t *bytes, PolyglotEntry entry);

/* The format has keys for the 8 by 8 board, where only the outermost rooks may castle. */
bool polyglot_covers(const Position *position);
uint64_t polyglot_key(const Position *position);

/* Castling is the king taking its own rook. */
uint16_t polyglot_move_code(Move move);

/* The legal move with this code, or NO_MOVE. Some books write castling as e1g1; that is taken. */
Move polyglot_move(const Position *position, uint16_t code);
