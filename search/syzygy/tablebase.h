/*
 * Syzygy endgame tables, read through Fathom. The library has one set of tables for the whole
 * process; a Searcher uses them only when it is given a probe limit.
 */
#pragma once

#include "board/position.h"
#include "eval/score.h"
#include "search/syzygy/files.h"

enum { TABLEBASE_MAX_PIECES = 7 };

/*
 * Replaces the tables with those in the folders of `path`; "" closes them. No search may be
 * running. A missing folder or a damaged table fails, and the old tables stay.
 */
bool tablebase_open(const char *path, TableFiles *found, Error *error);

/* False in a build without Fathom, where opening succeeds and finds nothing. */
bool tablebase_is_supported(void);

/* The most men, kings included, in any open table; 0 with none. */
int tablebase_largest(void);

/* A win or loss counted from `ply`, a draw, or NO_SCORE. Only just after a capture or pawn move. */
Score tablebase_probe(const Position *position, int ply);

/*
 * Keeps only the moves that hold the best result within the fifty-move rule, and returns that
 * result. Returns NO_SCORE, and keeps all, if a table is missing. One thread at a time.
 * `has_repeated` says that the game is going in circles, so only the quickest win will do.
 */
Score tablebase_filter_root(const Position *position, bool has_repeated, MoveList *moves);
