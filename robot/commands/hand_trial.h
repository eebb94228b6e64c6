/* Measures the hand watch in simulated games: how often it stops in vain, and how soon for a hand.
 */
#pragma once

#include "robot/commands/rig.h"

enum { LONGEST_REACTION_FRAMES = 10 };

/* Start from {0}. */
typedef struct HandTrialStats {
    int games, moves;
    int64_t frames;
    int false_stops;

    /* A reaction of 1 is a halt at the first frame with a fingertip in the watched part. */
    int hands, missed;
    int reactions[LONGEST_REACTION_FRAMES + 1]; /* How many took so many frames. */
} HandTrialStats;

/*
 * One game of chance moves in a new view, in which the arm plays Black, and next time White. After
 * it, or after `max_plies`, the arm plays its first moves again, and each time a hand reaches in.
 */
bool hand_trial_play(HandTrialStats *stats, Rig *rig, uint64_t seed, int max_plies, Error *error);
