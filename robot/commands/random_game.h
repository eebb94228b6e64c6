/* Whole games on a simulated robot, with the table compared with the position after every ply. */
#pragma once

#include "robot/commands/rig.h"

/* Counts of values from 0 up, in bins of width 1; larger values fall in the last. */
typedef struct Histogram {
    int bins[3000];
    int count, largest;
} Histogram;

int histogram_median(const Histogram *histogram);

/* Start from {0}. */
typedef struct GameStats {
    int games, plies;
    int captures, castlings, swaps, en_passants, promotions, underpromotions;
    int holds;             /* Faults that ended in a safe hold, after which the move was resumed. */
    Histogram planning_us; /* Of processor time, for any move. */
    Histogram quiet_ticks; /* From rest to rest, for a move of one piece. */
} GameStats;

/*
 * Has the arm set up and play one game of chance moves that favour the special ones, until the
 * rules end it or for `max_plies`. On 8 files, odd-numbered games are Chess960.
 */
bool random_game_play(GameStats *stats, Rig *rig, uint64_t seed, int max_plies, Error *error);

/* One of those chance moves. The position must have a legal one. */
Move random_game_choose_move(const Position *position, Random *random);
