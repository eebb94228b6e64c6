/* Algebraic notation with fairy letters. A Berolina pawn is written as a piece is: Xb3, Xxc8=Q. */
#pragma once

#include "board/fairy/position.h"
#include "board/notation/coordinates.h"

/* A legal move, with + or # where due. */
MoveText fairy_san_format(const FairyPosition *position, Move move);

/* Takes what fairy_san_format() writes, with or without x = + # ! ?, or coordinates as in e2e4. */
bool fairy_san_parse(Move *out, const FairyPosition *position, Word word, Error *error);
