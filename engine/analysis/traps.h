/* Blunders, and lesser errors that cost a piece, which several games repeat. */
#pragma once

#include "engine/analysis/analysis_pool.h"
#include "engine/analysis/explorer.h"
#include "engine/analysis/reason.h"

typedef struct Trap {
    const ExplorerRow *row; /* The blunder. The move before it is the bait. */
    Analysis before, after; /* With the better move, and with the refutation. */
    int found;              /* Of the games that reached the row, those that punished it. */
    MoveVerdict verdict;
    MistakeReason reason;
    bool confirmed;
} Trap;

/* The most frequent first. They point into the explorer. */
typedef struct Traps {
    Trap *items;
    int count;
} Traps;

/*
 * Screens every move of the explorer with a short search, then gives the suspects the pool's
 * whole limit. After Ctrl-C it has those confirmed so far. Release them even after a failure.
 */
bool traps_find(Traps *traps, const Explorer *explorer, AnalysisPool *pool, Error *error);
void traps_release(Traps *traps);
