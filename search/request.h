/* What a search is asked, and what it answers. */
#pragma once

#include <stdatomic.h>

#include "board/game/game.h"
#include "eval/score.h"
#include "eval/wdl.h"
#include "search/syzygy/tablebase.h"
#include "search/transposition.h"

enum { MAX_DEPTH = MAX_PLY - 10, MAX_LINES = 256 };

/* The first limit reached ends the search. 0 means no limit, so {0} searches until stopped. */
typedef struct Limits {
    int depth;
    int mate; /* Stop at a mate in this many moves, or when there is proved to be none. */
    int64_t nodes;
    int64_t soft_nodes; /* Start no new iteration beyond this many. */
    int skipped_depths; /* Iterative deepening begins after so many, on what the table knows. */
    int64_t movetime_ms;

    bool on_clock; /* The mover's clock follows; its time may be zero or less. */
    int64_t time_ms, increment_ms;
    int moves_to_go;
    int64_t overhead_ms; /* Lost on each move outside the search. */
    bool will_ponder;    /* Pondering wins time back, so more may be spent. */
} Limits;

/* Lets any thread steer a running search. */
typedef struct SearchSignals {
    atomic_bool stop;
    atomic_bool pondering; /* While it is set, the time limits do not apply. */
} SearchSignals;

/* A principal variation. Its moves are legal, and end at a mate or a draw by rule. */
typedef struct PvLine {
    Score score;
    Bound bound; /* BOUND_LOWER if the search ended while this move was still rising. */
    bool is_tablebase_draw;
    int depth, selective_depth;
    int length;
    Move moves[MAX_PLY];
} PvLine;

/* The lines are best first and of one depth. They last until the searcher's next search. */
typedef struct SearchReport {
    const PvLine *lines;
    int line_count; /* 0 only if there is no legal move. */
    Move best_move; /* The first line's, or NO_MOVE. */
    Score score;    /* The first line's, or that of the mate or stalemate on the board. */
    const WdlModel *wdl_model; /* Turns these scores into centipawns and chances. */
    int64_t nodes, elapsed_ms, tablebase_hits;
    int hashfull;
} SearchReport;

/* Both are optional, and are called on the thread that called searcher_run(). */
typedef struct SearchObserver {
    /* After each iteration, and at the end with what searcher_run() returns. */
    void (*on_report)(void *context, const SearchReport *report);
    /* As each root move is begun, once the search has run for some seconds. */
    void (*on_root_move)(void *context, int depth, Move move, int number);
    void *context;
} SearchObserver;

typedef struct SearchRequest {
    const Position *position;
    const Position *earlier; /* The game's positions before it, oldest first, for repetitions. */
    int earlier_count;
    Limits limits;
    int lines;                    /* MultiPV; 0 means 1. */
    const MoveList *search_moves; /* Legal root moves to choose among; NULL or empty for all. */
    TablebaseOptions tablebases;
    Score repetition_penalty;   /* For a root move that draws by repetition at once. */
    bool no_fifty_move_scaling; /* For training labels: the network cannot see the counter. */
    bool is_quick;          /* Prunes, and spends its soft nodes, as suits a few hundred of them. */
    int64_t asked_at_us;    /* The clock_now_us() from which the time limits count; 0 for now. */
    SearchSignals *signals; /* May be NULL. */
    SearchObserver observer;
} SearchRequest;

/* The game must not change while the request is in use. */
static inline SearchRequest search_request_for(const Game *game, Limits limits)
{
    return (SearchRequest){.position = game_position(game),
                           .earlier = game_position_at(game, 0),
                           .earlier_count = game_plies(game),
                           .limits = limits};
}

/* How often the game has had this position, since its last capture or pawn move. */
static inline int search_request_occurrences(const SearchRequest *request, Key key)
{
    int reach = int_min(int_min(request->position->halfmove_clock, request->earlier_count),
                        FIFTY_MOVE_PLIES);
    int count = request->position->key == key;

    for (int back = 1; back <= reach; back++)
        count += request->earlier[request->earlier_count - back].key == key;
    return count;
}

static inline bool limits_are_bounded(const Limits *limits)
{
    return limits->depth || limits->mate || limits->nodes || limits->soft_nodes ||
           limits->movetime_ms || limits->on_clock;
}
