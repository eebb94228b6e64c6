/* The text of a FEN, read and written here for ordinary and fairy positions alike. */
#pragma once

#include "board/position.h"

typedef struct FenText {
    char text[112];
} FenText;

/* What a FEN says, whether or not that is a legal position. */
typedef struct FenFields {
    const Geometry *geometry;
    char letters[SQUARES]; /* 0 for an empty square. */
    Color side;
    Bitboard castling_rooks;
    Square en_passant;
    Square en_passant_victim; /* The second square of a field like "b3c4", or NO_SQUARE. */
    int halfmove_clock, fullmove_number;
} FenFields;

typedef struct FenDialect {
    const char *letters; /* Of the pieces, in upper case. */
    bool small_boards;
    bool outermost_rooks; /* KQkq as in X-FEN, rather than the corners of a king on the e-file. */
    bool fairy;           /* The en-passant field may name the victim. */
} FenDialect;

/* Reads from the start of a text, and moves the cursor past the FEN. The counters may be missing.
 */
bool fen_fields_parse(FenFields *out, const char **cursor, FenDialect dialect, Error *error);

/* The first four fields. Castling that only Chess960 allows is written with file letters. */
FenText fen_fields_format(const FenFields *fields);
