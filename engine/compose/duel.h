/* Games in which a stronger player mates a weaker one, as the raw material of problems. */
#pragma once

#include "board/base/random.h"
#include "board/fairy/rules.h"
#include "engine/compose/proof_table.h"

typedef struct Duel Duel;

/*
 * `fen` is where games start, and then the stronger player takes either side. With NULL it has
 * White from the usual start, in which `fairy` turns some men into fairy pieces for each game. The
 * arguments must outlive the duel. One thread at a time may use it.
 */
Duel *duel_create(const Rules *rules, const char *fen, ProofTable *table, Error *error);
void duel_destroy(Duel *duel);

/*
 * Plays the game that the random numbers fix, and steps back 2 * `length` - 1 plies from its mate.
 * False if it did not end in mate, was too short, or was interrupted.
 */
bool duel_play(Duel *duel, Random random, int length, FairyPosition *before_mate);
