/* One self-play game, from a random start to its result. */
#pragma once

#include "board/base/random.h"
#include "engine/play/player.h"
#include "engine/selfplay/trunk.h"
#include "eval/samples.h"

/* In percent of the games. */
typedef struct GameMix {
    int chess960_percent, ending_percent; /* From a Chess960 start, and from a random ending. */
    int branch_percent; /* Of those that are no ending: from a trunk, to END_EARLY. */
} GameMix;

typedef enum GameEnd {
    END_WHEN_PROVEN, /* By the rules, a mate that the search sees, a bare king or the tables. */
    END_BY_SCORES,   /* Also when both sides have long agreed on the result. */
    END_EARLY        /* Also when it is lopsided or some moves old. It has no result. */
} GameEnd;

/* Restarts `game` from an opening that the player does not find lopsided. */
bool training_game_open(Game *game, Player *player, int chess960_percent, Random *random,
                        Error *error);

/*
 * Plays `game` and records it. The open tablebases label their positions. After Ctrl-C the record
 * has no plies.
 */
bool training_game_finish(SampleGame *sample, Game *game, Player *const players[COLORS],
                          GameEnd end, Error *error);

/* Both, for the game that `sample->seed` and `sample->number` determine. Branches need `trunk`. */
bool training_game_play(SampleGame *sample, Player *player, Game *game, GameMix mix, Trunk *trunk,
                        Error *error);
