/* Extended Position Description: a FEN, then operations such as `bm Nf3; id "one";` or `;D1 20`. */
#pragma once

#include "board/base/text.h"
#include "board/notation/fen.h"

/* An opcode and whatever follows it up to the semicolon, or the next opcode. Both point into the
 * line. */
typedef struct EpdOperation {
    Word opcode;
    Word operands; /* Trimmed; quotes are kept. */
} EpdOperation;

typedef struct Epd {
    Position position;
    const char *operations; /* The rest of the line, which must outlive this. */
} Epd;

/*
 * `hmvc` and `fmvn` set the counters. In VARIANT_CHESS, castling rights that only Chess960 can
 * support are dropped, as in fen_parse().
 */
bool epd_parse(Epd *out, const char *line, Variant variant, Error *error);

/* Takes the next operation and moves the cursor past it. False at the end. */
bool epd_next_operation(const char **cursor, EpdOperation *out);

/* The operands of the first operation with this opcode, without enclosing quotes. */
bool epd_find(const Epd *epd, const char *opcode, Word *operands);

/* The moves of an operation such as `bm`, in any notation; none if the opcode is absent. */
bool epd_moves(const Epd *epd, const char *opcode, MoveList *out, Error *error);

/* Takes the next move from such operands, past signs that stand apart and past a "#2". */
bool epd_next_move(Word *operands, Word *move);

/* From `dm 2` or `bm #2`: negative if the side to move is mated, and 0 if there is neither. */
bool epd_mate_moves(const Epd *epd, int longest, int *out, Error *error);
