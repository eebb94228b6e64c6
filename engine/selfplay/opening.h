/* Random openings, which keep self-play games from repeating each other. */
#pragma once

#include "board/base/random.h"
#include "board/position.h"

/* Plays a few random moves from `start`, avoiding the plainest blunders. The game is not over. */
void opening_randomize(Position *out, const Position *start, Random *random);

/* The same, from the ordinary start or, by the given chance, from a double Chess960 one. */
void opening_invent(Position *out, int chess960_percent, Random *random);

/* A few pieces of about equal worth, on random squares. The game is not over. */
void opening_invent_ending(Position *out, Random *random);
