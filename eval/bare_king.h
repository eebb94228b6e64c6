/* Mating a bare king, which takes a plan more than it takes judgement. Any board size. */
#pragma once

#include "board/position.h"
#include "eval/score.h"

enum { BARE_KING_LEAST_WIN = 5000 }; /* No won ending here scores less. */

/*
 * Scores a bare king against enough pieces to force mate, or against two knights, for the side to
 * move. Returns NO_SCORE for every other position.
 */
Score bare_king_evaluate(const Position *position);
