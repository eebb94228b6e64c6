/*
 * Operation codes: a move as six digits. Two give its kind; then come the file and rank of the
 * origin and of the target, each from 1 to 8. So e2-e4 is 005254.
 */
#pragma once

#include "board/notation/coordinates.h"

enum { OPCODE_DIGITS = 6 };

/* A promotion has the same code whether or not it captures. Castling gives the king's squares. */
typedef enum OpcodeKind {
    OPCODE_QUIET = 0,
    OPCODE_CAPTURE = 1,
    OPCODE_EN_PASSANT = 2,
    OPCODE_TO_KNIGHT = 3,
    OPCODE_TO_BISHOP = 4,
    OPCODE_TO_ROOK = 5,
    OPCODE_TO_QUEEN = 6,
    OPCODE_CASTLE_KINGSIDE = 7,
    OPCODE_CASTLE_QUEENSIDE = 8
} OpcodeKind;

/* A legal move. NO_MOVE, a pass, is 000000. */
MoveText opcode_format(const Position *position, Move move);

/* Whether the word is six digits, and so can be no other notation. */
bool word_is_opcode(Word word);

/* Finds the legal move with exactly this code, or says what is wrong with it. */
bool opcode_parse(Move *out, const Position *position, Word word, Error *error);
