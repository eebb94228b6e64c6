/*
 * Threads that each appraise positions with a searcher of their own. Every search starts afresh,
 * so with a node limit the answers do not depend on the number of threads.
 */
#pragma once

#include "board/base/command.h"
#include "board/base/thread.h"
#include "engine/analysis/appraisal.h"
#include "search/searcher.h"

/* Start from {0}; the options fill `limits` and `threads`. */
typedef struct Analysts {
    Limits limits;
    int threads;
    Searcher *searchers[MAX_THREADS];
} Analysts;

// clang-format off
#define ANALYSTS_OPTIONS(analysts)                                             \
    OPTION_INT64("nodes", "N", &(analysts)->limits.nodes, 1, INT64_MAX,        \
                 "to search in each position (default 200000)"),               \
    OPTION_INT64("movetime", "MS", &(analysts)->limits.movetime_ms, 1, INT32_MAX, \
                 "a time for each position instead"),                          \
    OPTION_INT("threads", "N", &(analysts)->threads, 1, MAX_THREADS,           \
               "positions to search at once (default 1)")
// clang-format on

/* Exits with a usage error if both limits were given, and supplies the defaults. */
void analysts_settle_options(Analysts *analysts, const Call *call);

/* Roughly how many nodes the limit allows, even if it is a time. */
int64_t analysts_nodes_in(const Limits *limits);

/* Makes searchers that suit `limits`. Release them even after a failure. */
bool analysts_prepare(Analysts *analysts, Error *error);
void analysts_release(Analysts *analysts);

/* One thread's means. */
typedef struct Analyst {
    Searcher *searcher;
    Limits limits;
} Analyst;

typedef void AnalystTask(const Analyst *analyst, void *context, int index);

/* Runs the task for each index below `count`, until Ctrl-C. `label` heads the progress line. */
void analysts_run(const Analysts *analysts, const char *label, int count, AnalystTask *task,
                  void *context);

/* `position` ends an array that has the `earlier_count` positions of the game before it. */
Appraisal analyst_appraise(const Analyst *analyst, const Position *position, int earlier_count);
