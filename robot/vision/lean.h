/* Works out how the pieces lean: first from the board's perspective, then from each move seen. */
#pragma once

#include "robot/vision/silhouette.h"

enum { LEAN_STEPS = 13, LEAN_SPREADS = 3, LEAN_CHOICES = LEAN_STEPS * LEAN_STEPS * LEAN_SPREADS };

/* A running score for each of a fixed set of leans. */
typedef struct LeanPoll {
    float votes[LEAN_CHOICES];
} LeanPoll;

/* Favours what an ordinary lens would give, aimed at the middle of a picture of this size. */
void lean_poll_init(LeanPoll *poll, const Grid *grid, int width, int height);

/* Favours the leans under which the pieces that differ cover the samples that changed. */
void lean_poll_add(LeanPoll *poll, const Position *before, const Position *after,
                   const Layer *changes);

Lean lean_poll_winner(const LeanPoll *poll);
