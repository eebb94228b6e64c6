/* Forsyth-Edwards Notation, with X-FEN and Shredder-FEN castling. */
#pragma once

#include "board/notation/fen_fields.h"
#include "board/variant.h"

/*
 * The two counters may be missing. Castling rights and an en-passant square that the board does
 * not support are dropped. KQkq mean the corner rooks of a king on the e-file, or in Chess960 the
 * outermost rooks; file letters name a rook in every variant.
 */
bool fen_parse(Position *out, const char *text, Variant variant, Error *error);

/* Reads a FEN from the start of a longer text, and moves the cursor past it. */
bool fen_parse_prefix(Position *out, const char **cursor, Variant variant, Error *error);

/* For --variant and --fen. Either may be NULL: chess, and the variant's starting position. */
bool fen_parse_options(Position *out, Variant *variant, const char *variant_name, const char *fen,
                       Error *error);

/* Castling that only Chess960 allows is written with file letters, so it reads back anywhere. */
FenText fen_format(const Position *position);

/* Only the first four fields, as EPD has them. */
FenText fen_format_without_counters(const Position *position);
