/* The moves that a search chooses among, with what is known of them before it starts. */
#pragma once

#include "search/request.h"

typedef struct RootMove {
    Move move;
    int rank;          /* A line takes one of the highest that are left. */
    Score known_score; /* A mate in one, the tablebases' verdict, or NO_SCORE. */
} RootMove;

typedef struct RootMoves {
    RootMove items[MAX_MOVES]; /* Highest rank first. */
    int count;
    bool is_unrestricted; /* All the legal moves, and all of one rank. */
    bool tablebases_ranked, tablebases_ensure_progress;
} RootMoves;

void root_moves_find(RootMoves *moves, const SearchRequest *request);

/* NULL if it is not among them. */
const RootMove *root_moves_get(const RootMoves *moves, Move move);
