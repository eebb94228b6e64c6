/*
 * Threads that each analyse positions with a searcher of their own. Every search starts afresh,
 * so with a node limit the answers do not depend on the number of threads.
 */
#pragma once

#include "board/base/command.h"
#include "board/base/thread.h"
#include "engine/analysis/analysis.h"
#include "search/searcher.h"

/* Start from {0}; the options fill `limits` and `threads`. */
typedef struct AnalysisPool {
    Limits limits;
    int threads;
    Searcher *searchers[MAX_THREADS];
} AnalysisPool;

// clang-format off
#define ANALYSIS_OPTIONS(pool)                                             \
    OPTION_INT64("nodes", "N", &(pool)->limits.nodes, 1, INT64_MAX,        \
                 "to search in each position (default 200000)"),               \
    OPTION_INT64("movetime", "MS", &(pool)->limits.movetime_ms, 1, INT32_MAX, \
                 "a time for each position instead"),                          \
    OPTION_INT("threads", "N", &(pool)->threads, 1, MAX_THREADS,           \
               "positions to search at once (default 1)")
// clang-format on

/* Exits with a usage error if both limits were given, and supplies the defaults. */
void analysis_pool_settle_options(AnalysisPool *pool, const Call *call);

/* Roughly how many nodes the limit allows, even if it is a time. */
int64_t analysis_pool_nodes_in(const Limits *limits);

/* Makes searchers that suit `limits`. Release them even after a failure. */
bool analysis_pool_prepare(AnalysisPool *pool, Error *error);
void analysis_pool_release(AnalysisPool *pool);

/* One thread's means. */
typedef struct Analyzer {
    Searcher *searcher;
    Limits limits;
} Analyzer;

typedef void AnalysisTask(const Analyzer *analyzer, void *context, int index);

/* Runs the task for each index below `count`, until Ctrl-C. `label` heads the progress line. */
void analysis_pool_run(const AnalysisPool *pool, const char *label, int count, AnalysisTask *task,
                       void *context);

/* `position` ends an array that has the `earlier_count` positions of the game before it. */
Analysis analyzer_search(const Analyzer *analyzer, const Position *position, int earlier_count);
