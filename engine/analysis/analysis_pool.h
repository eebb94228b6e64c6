/*
 * Threads that each analyse positions with a searcher of their own. Every search starts afresh,
 * so with a node limit the answers do not depend on the number of threads. Nothing here prints.
 */
#pragma once

#include "board/base/thread_pool.h"
#include "engine/analysis/analysis.h"
#include "engine/analysis/pawn_scale.h"
#include "search/searcher.h"

/* Set the first four fields, zero the rest, and prepare it. One caller at a time. */
typedef struct AnalysisPool {
    Limits limits; /* Nodes or a time, for each position. */
    int threads;   /* At least 1, which is the caller's own. */

    /* May be NULL. Called on the caller's thread; a job may count through several stages. */
    void (*on_progress)(void *context, const char *stage, int done, int total);
    void *context;

    SearchSignals signals; /* Any thread may set `stop`, which holds until it is cleared. */
    PawnScale network_scale, classical_scale;
    Searcher *searchers[MAX_THREADS];
} AnalysisPool;

/* Makes searchers that suit `limits`. Release them even after a failure. */
bool analysis_pool_prepare(AnalysisPool *pool, Error *error);
void analysis_pool_release(AnalysisPool *pool);

/* By `signals.stop`, or by a Ctrl-C that was caught. */
bool analysis_pool_is_stopped(const AnalysisPool *pool);

/* One thread's share of the pool. */
typedef struct Analyzer {
    AnalysisPool *pool;
    Searcher *searcher;
    Limits limits;
} Analyzer;

typedef void AnalysisTask(const Analyzer *analyzer, void *context, int index);

/* Runs the task for each index below `count`, until the pool is stopped. */
void analysis_pool_run(AnalysisPool *pool, const char *stage, int count, AnalysisTask *task,
                       void *context);

/* The same analyzer with a search that is `times` shorter, though not too short to see a tactic. */
Analyzer analyzer_faster(const Analyzer *analyzer, int times);

/* `position` ends an array that has the `earlier_count` positions of the game before it. */
Analysis analyzer_search(const Analyzer *analyzer, const Position *position, int earlier_count);

/* The same among all moves but one, of which there must be another. */
Analysis analyzer_search_others(const Analyzer *analyzer, const Position *position,
                                int earlier_count, Move excluded);

/* The same for the position after a move. */
Analysis analyzer_search_after(const Analyzer *analyzer, const Position *position,
                               int earlier_count, Move move);

/* A search may end with a short line. This plays on to MAX_SHOWN_PLIES, or to the game's end. */
void analyzer_complete_line(const Analyzer *analyzer, const Position *position, Analysis *analysis);
