/* A move as a person types it. */
#pragma once

#include "board/position.h"

/*
 * Takes whatever san_parse() does (Nf3, e2e4, e2-e4, O-O), operation codes, and the same with
 * spaces inside or in capitals. The error says why an illegal move is illegal.
 */
bool typed_move_parse(Move *out, const Position *position, const char *text, Error *error);

/* Whether the text has the look of a move, legal or not, rather than of a word. */
bool typed_move_looks_like_one(const char *text);
