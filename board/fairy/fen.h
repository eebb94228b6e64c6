/*
 * FEN with fairy letters, on 4 to 8 files and ranks. After the double step of a Berolina pawn, the
 * en-passant field names the skipped square and then the pawn: "b3c4".
 */
#pragma once

#include "board/fairy/position.h"
#include "board/notation/fen.h"

/* Reads a FEN from the start of a text, and moves the cursor past it and past any counters. */
bool fairy_fen_parse_prefix(FairyPosition *out, const char **cursor, const PieceSet *piece_set,
                            Error *error);

/* The first four fields, as EPD has them. */
FenText fairy_fen_format(const FairyPosition *position);
