/* How readily a move catches a person's eye, before any calculation. */
#pragma once

#include "board/base/random.h"
#include "board/position.h"

/* About 0 for an aimless move, 100 for a natural one, and several hundred for an obvious one. */
int move_salience(const Position *position, Move move);

/* Leaves at most `count` moves: the most appealing, to a glance that differs each time. */
void move_salience_keep_most(MoveList *list, const Position *position, int count, Random *random);
