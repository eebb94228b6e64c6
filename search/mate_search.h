/*
 * The exhaustive search behind `go mate`. It prunes and reduces nothing, so it sees the quiet keys
 * and zugzwangs that alpha-beta passes over, and it can show that there is no mate.
 */
#pragma once

#include "search/worker.h"

typedef enum MateOutcome { MATE_UNDECIDED, MATE_FOUND, MATE_REFUTED } MateOutcome;

/*
 * Looks for the shortest mate in at most `moves`, and fills `line` if it finds one. It gives up
 * after about `nodes`, but what it has settled stays in the transposition table for the next call.
 */
MateOutcome mate_search(Worker *worker, int moves, int64_t nodes, PvLine *line);
