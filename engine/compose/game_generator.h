/* Games in which a stronger player mates a weaker one, as the raw material of problems. */
#pragma once

#include "board/base/random.h"
#include "board/fairy/rules.h"
#include "engine/compose/proof_table.h"

typedef struct GameGenerator GameGenerator;

/*
 * `fen` is where games start, and then the stronger player takes either side. With NULL it has
 * White from the usual start, in which `fairy` turns some pieces into fairy pieces for each game.
 * The arguments must outlive the generator. One thread at a time may use it.
 */
GameGenerator *game_generator_create(const VariantRules *rules, const char *fen, ProofTable *table,
                                     Error *error);
void game_generator_destroy(GameGenerator *generator);

/*
 * Plays the game that the random numbers fix, and steps back 2 * `length` - 1 plies from its mate.
 * False if it did not end in mate, was too short, or was interrupted.
 */
bool game_generator_play(GameGenerator *generator, Random random, int length,
                         FairyPosition *before_mate);
