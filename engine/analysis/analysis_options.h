/* An AnalysisPool as the commands set it up: from their options, with a line of progress. */
#pragma once

#include "board/base/command.h"
#include "board/base/progress.h"
#include "engine/analysis/analysis_pool.h"

/* Start from {0}. */
typedef struct AnalysisOptions {
    AnalysisPool pool;
    Progress progress;
    int64_t game_number; /* Heads the progress line, unless it is 0. */
} AnalysisOptions;

// clang-format off
#define ANALYSIS_OPTIONS(options) \
    OPTION_INT64("nodes", "N", &(options)->pool.limits.nodes, 1, INT64_MAX, \
                 "to search in each position (default 200000)"), \
    OPTION_INT64("movetime", "MS", &(options)->pool.limits.movetime_ms, 1, INT32_MAX, \
                 "a time for each position instead"), \
    OPTION_INT("threads", "N", &(options)->pool.threads, 1, MAX_THREADS, \
               "positions to search at once (default 1)")
// clang-format on

/* Exits with a usage error if both limits were given, and supplies the defaults. */
void analysis_options_finish(AnalysisOptions *options, const CommandCall *call);
