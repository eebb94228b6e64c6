/* One self-play game, from a random opening to its result. */
#pragma once

#include "engine/play/player.h"
#include "eval/samples.h"

/*
 * Plays the game that `sample->seed` and `sample->number` determine, and fills in the rest of the
 * sample. `game` is only working space.
 */
bool training_game_play(SampleGame *sample, Player *player, Game *game, int chess960_percent,
                        Error *error);
