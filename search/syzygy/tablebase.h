/*
 * Syzygy endgame tables, read through Fathom. The library has one set of tables for the whole
 * process; a Searcher uses them only when it is given a probe limit. Any thread may probe.
 */
#pragma once

#include "board/position.h"
#include "eval/score.h"
#include "search/syzygy/files.h"

/* How a search is to use the open tables. {0} is not at all. */
typedef struct TablebaseOptions {
    int probe_limit; /* The most pieces, kings included. */
    int probe_depth; /* With just that many pieces, nodes of less depth are not probed. */
    bool ignores_fifty_move_rule;
} TablebaseOptions;

typedef struct TablebaseCount {
    int files, verified; /* The others have only the right kind of size and start. */
} TablebaseCount;

/*
 * Replaces the tables with those in the folders of `path`; "" closes them. No search may be
 * running. A missing folder or a damaged table fails, and the old tables stay.
 */
bool tablebase_open(const char *path, TablebaseCount *found, Error *error);

/*
 * Fails, and closes the tables, if a file has gone or changed its size since it was opened. It
 * looks at a few hundred files a call, in turn. No search may be running.
 */
bool tablebase_check_files(Error *error);

/* False in a build without Fathom, where opening succeeds and finds nothing. */
bool tablebase_is_supported(void);

/* The most pieces, kings included, in any open table; 0 with none. */
int tablebase_largest(void);

/* A win or loss counted from `ply`, a draw, or NO_SCORE, as if the fifty-move count were zero. */
Score tablebase_probe(const Position *position, int ply, bool ignores_fifty_move_rule);

typedef struct RootRanking {
    int rank[MAX_MOVES]; /* Higher is better; the search chooses only among equals. */
    Score score[MAX_MOVES];
    int draw_rank;
    bool ensures_progress; /* The ranks know the distance to zeroing (DTZ), not just the result. */
} RootRanking;

/*
 * Ranks each of the moves, or returns false if a table is missing. `has_repeated` says that the
 * game is going in circles, so only the quickest win will do.
 */
bool tablebase_rank_root(RootRanking *ranking, const Position *position, const MoveList *moves,
                         bool has_repeated, bool ignores_fifty_move_rule);
