/* The positions of a game in which one move alone wins, or saves the game. */
#pragma once

#include "engine/analysis/analysis_pool.h"

typedef struct Puzzle {
    int ply;    /* The solver is to move in the game's position at this ply. */
    bool wins;  /* Otherwise the move only saves the game. */
    bool found; /* The game went on with the solution's first move. */

    /*
     * The line starts and ends with a move of the solver. Each of those is the only good one, but
     * for a last move that mates, where any mate will do.
     */
    Analysis solution;
} Puzzle;

/* In the order of the game. */
typedef struct Puzzles {
    Puzzle *items;
    int count;
} Puzzles;

/*
 * `solvers` says whose turns to look at. It costs about a third of a review, and its progress has
 * the stage "puzzle". If the pool is stopped, it has those found so far.
 */
bool puzzles_find(Puzzles *puzzles, const Game *game, const bool solvers[COLORS],
                  AnalysisPool *pool, Error *error);
void puzzles_release(Puzzles *puzzles);
