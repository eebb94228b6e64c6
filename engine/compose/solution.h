/* All the keys of a problem: the first moves that force mate. */
#pragma once

#include "board/fairy/movegen.h"
#include "board/notation/coordinates.h"
#include "engine/compose/prover.h"

typedef struct KeyMove {
    Move move;
    int length; /* Of the shortest mate that starts with it. */
} KeyMove;

typedef struct Solution {
    KeyMove keys[MAX_FAIRY_MOVES]; /* Shortest first, and then by their coordinates. */
    int count;
    int searched; /* Every key up to this length is listed. */
    bool gave_up; /* What is listed is proved all the same. */
} Solution;

typedef struct MateSolver {
    ProofTable *table;
    int threads;         /* They share out the first moves. */
    int64_t deadline_ms; /* As for prover_init(). */
    bool shortest_only;  /* Stop at the first length that has a key. */

    /* May be NULL. Called on the caller's thread. */
    void (*on_progress)(void *context, int length, int moves_begun, int moves);
    void *context;
} MateSolver;

void solution_find(Solution *out, const MateSolver *solver, const FairyPosition *position,
                   int limit);

/* Gives the length of the mate that starts with this move, or NO_MATE. */
int solution_length_of(const Solution *solution, Move move);
