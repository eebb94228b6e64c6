/* One self-play game, from a random start to its result. */
#pragma once

#include "board/base/random.h"
#include "engine/play/player.h"
#include "eval/samples.h"

/* The percentages of games from a Chess960 start and from a random ending. */
typedef struct StartMix {
    int chess960_percent, ending_percent;
} StartMix;

/* Restarts `game` from a random opening that the player does not find lopsided. */
bool training_game_open(Game *game, Player *player, int chess960_percent, Random *random,
                        Error *error);

/*
 * Plays `game` out and records it. It ends by the rules, or once its result is proven: by a mate
 * that the search sees, a bare king, or the open tablebases, which also label their positions.
 * A test game may `adjudicate` by the scores. Ctrl-C leaves the result at RESULT_NONE.
 */
bool training_game_finish(SampleGame *sample, Game *game, Player *const players[COLORS],
                          bool adjudicate, Error *error);

/* Both, for the game that `sample->seed` and `sample->number` determine. */
bool training_game_play(SampleGame *sample, Player *player, Game *game, StartMix mix, Error *error);
