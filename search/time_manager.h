/* How long to think about one move. */
#pragma once

#include "search/request.h"

/* INT64_MAX where there is no limit. */
typedef struct TimeManager {
    int64_t soft_us; /* In an average position, no iteration starts after this. */
    int64_t hard_us; /* The search is broken off here. */
} TimeManager;

TimeManager time_manager_for(const Limits *limits);

/* How settled the search looks after an iteration. */
typedef struct SearchStability {
    int stable_iterations;  /* With the same best move. */
    double best_move_share; /* Of all nodes. */
    Score score_drop;       /* Against the last few iterations. */
    Score drop_since_last_move;
    int pieces; /* On the board. */
    bool only_move;
    bool mate_is_sure; /* The search has gone far beyond its length, and found no shorter one. */
} SearchStability;

/* The share of its soft node limit that a quick search gets: more if it is unsettled. */
double quick_search_effort(const SearchStability *stability);

bool time_manager_allows_iteration(const TimeManager *time_manager,
                                   const SearchStability *stability, int64_t elapsed_us);
