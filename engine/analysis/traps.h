/* Blunders that several games repeat. */
#pragma once

#include "engine/analysis/analysts.h"
#include "engine/analysis/outline.h"

typedef struct Trap {
    const Row *row;          /* The blunder. The move before it is the bait. */
    Appraisal before, after; /* With the better move, and with the refutation. */
    int found;               /* Of the games that reached the row, those that punished it. */
    bool confirmed;
} Trap;

/* The most frequent first. They point into the outline. */
typedef struct Traps {
    Trap *items;
    int count;
} Traps;

/*
 * Screens every move of the outline with a short search, then gives the suspects the analysts'
 * whole limit. After Ctrl-C it has those confirmed so far. Release them even after a failure.
 */
bool traps_find(Traps *traps, const Outline *outline, Analysts *analysts, Error *error);
void traps_release(Traps *traps);
