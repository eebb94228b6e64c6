/*
 * Forsyth notation: the ranks of an 8 by 8 board from the eighth down, as in
 * "r1bq1rk1; pp3ppp; 3n4; 2p1N3; 2B5; 7P; PPP2PP1; R1BQR1K1."
 *
 * Semicolons, slashes or line ends separate the ranks; spaces and the full stop are optional.
 * White is to move, and may castle, as Black may, where king and rook stand at home. If the other
 * fields of a FEN follow the board, they decide instead.
 */
#pragma once

#include "board/base/text_reader.h"
#include "board/position.h"

/* Reads to the end, which must follow the one position. An error names the file and the line. */
bool forsyth_read(Position *out, TextReader *reader, Error *error);
