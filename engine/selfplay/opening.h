/* Random openings, which keep self-play games from repeating each other. */
#pragma once

#include "board/base/random.h"
#include "engine/play/player.h"

/* Plays a few random moves from `start`, avoiding the plainest blunders. The game is not over. */
void opening_randomize(Position *out, const Position *start, Random *random);

/*
 * From the ordinary start or, by the given chance, a double Chess960 one. A few are random as
 * above. The rest resemble real openings: for each move a training player chooses among those that
 * win material and a random part of the others.
 */
void opening_invent(Position *out, Player *player, int chess960_percent, Random *random);

/* The same with fewer slips, and so with less variety. */
void opening_invent_sound(Position *out, Player *player, int chess960_percent, Random *random);

/* Plays one such move for each side, from few candidates, unless it would end the game. */
void opening_deviate(Position *position, Player *player, Random *random);

/* A few pieces of about equal worth, on random squares. The game is not over. */
void opening_invent_ending(Position *out, Random *random);
