/* Mating a bare king, which takes a plan more than it takes judgement. Any board size. */
#pragma once

#include "board/position.h"
#include "eval/score.h"

enum { BARE_KING_LEAST_WIN = 5000 }; /* No ending with mating material scores less. */

/*
 * Scores a bare king against enough pieces to force mate, against two knights, or in a known
 * ending with pawns, for the side to move. Returns NO_SCORE for every other position.
 */
Score bare_king_evaluate(const Position *position);
