/*
 * Play below full strength, with the faults of a person: it looks only a little way ahead,
 * misjudges moves that are close, and now and then considers only the moves that catch its eye.
 * Effort is counted in nodes, so a rating means the same on every machine.
 */
#pragma once

#include "board/base/random.h"
#include "search/searcher.h"

enum {
    LEVELS = 8, /* The last is the search with no faults added, and has no rating. */
    LEVEL_MIN_ELO = 600,
    LEVEL_MAX_ELO = 2850,
    MAX_SKILL_LEVEL = 20 /* Full strength. */
};

/* The rough rating of a level from 1 to LEVELS - 1. */
int level_elo(int level);

/* The rating of a `Skill Level` below MAX_SKILL_LEVEL: they span the range above evenly. */
int skill_level_elo(int skill_level);

/*
 * Like searcher_run(), at a rating that is clamped to the range above. The request's own limits
 * can only shorten the search. The report has one line, which starts with the move chosen, and it
 * is the only report that the observer gets.
 */
SearchReport level_search(Searcher *searcher, const SearchRequest *request, int elo,
                          Random *random);
