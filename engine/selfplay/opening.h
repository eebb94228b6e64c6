/* Random openings, which keep self-play games from repeating each other. */
#pragma once

#include "board/base/random.h"
#include "board/position.h"

/* Plays a few random moves from `start`, avoiding the plainest blunders. The game is not over. */
void opening_randomize(Position *out, const Position *start, Random *random);

/* The same, from the ordinary start or, by the given chance, from a Chess960 one. */
void opening_invent(Position *out, int chess960_percent, Random *random);
