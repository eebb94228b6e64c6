/* One thread of a search, and what all the threads share. Private to search/. */
#pragma once

#include "eval/evaluator.h"
#include "eval/policy.h"
#include "search/correction_history.h"
#include "search/history.h"
#include "search/root_moves.h"
#include "search/time_manager.h"

enum { GAME_KEYS = FIFTY_MOVE_PLIES };

typedef struct Worker Worker;

typedef struct SharedSearch {
    const SearchRequest *request;
    const Network *network;
    const Policy *policy; /* NULL on a small board. */
    TranspositionTable *tt;
    Worker **workers;
    int worker_count;
    RootMoves root_moves;
    int line_count;
    int probe_limit; /* The most pieces with which the tree probes the tablebases. */
    _Atomic int64_t tablebase_hits;
    TimeManager time_manager;
    int64_t started_at_us;
    atomic_bool finished; /* Set by the first worker, for the others. */
} SharedSearch;

struct Worker {
    Evaluator evaluator;
    History history;
    CorrectionHistory corrections;
    StackFrame frames[FRAMES_BEFORE_ROOT + MAX_PLY + 2];
    Key keys[GAME_KEYS + MAX_PLY + 1]; /* The game's last positions, then the line's. */

    SharedSearch *search;
    TranspositionTable *tt;
    bool is_main; /* The first worker keeps the limits and reports. The rest only fill the table. */
    bool stopped;
    _Atomic int64_t nodes;
    int64_t next_poll; /* The node count at which to look at the limits again. */
    int root_depth, selective_depth;
    bool has_result; /* An iteration has finished. */
    int null_move_min_ply;
    Score average_score;       /* Of the finished iterations, the later weighing more. */
    Score last_scores[COLORS]; /* What each side's last search found, or NO_SCORE. */

    PvLine lines[MAX_LINES];         /* Of the last finished iteration. */
    PvLine pending_lines[MAX_LINES]; /* Of the present one. */
    int line_index; /* The line being searched; the root skips earlier lines' moves. */
    int64_t nodes_by_root_move[SQUARES * SQUARES];
};

/* A position's value changes as the fifty-move rule nears, so the table keeps the stages apart. */
static inline Key tt_key(const Position *position)
{
    enum { STAGE_PLIES = 8 };
    int stage = int_max(position->halfmove_clock / STAGE_PLIES - 1, 0);

    return position->key ^ (Key)stage * 0x9E3779B97F4A7C15;
}

/* Sets up the root frame. Histories are kept; the quiet one ages, unless the search is quick. */
void worker_begin(Worker *worker, SharedSearch *search, bool is_main);

int64_t search_nodes(const SharedSearch *search);
int64_t search_elapsed_us(const SharedSearch *search);
bool search_is_pondering(const SharedSearch *search);

/* Sets `stopped` if a limit is reached or a signal has come. */
void worker_poll(Worker *worker);

/* Once it is true, every score on the way back up is meaningless. */
static inline bool worker_stopped(const Worker *worker)
{
    return worker->stopped;
}

static inline int64_t worker_nodes(const Worker *worker)
{
    return atomic_load_explicit(&worker->nodes, memory_order_relaxed);
}

static inline StackFrame *worker_root(Worker *worker)
{
    return &worker->frames[FRAMES_BEFORE_ROOT];
}

/* Each fills frame[1]. A move must be taken back; a null move need not. */
void worker_make(Worker *worker, StackFrame *frame, Move move);
void worker_make_null(Worker *worker, StackFrame *frame);

static inline void worker_unmake(Worker *worker)
{
    evaluator_unmake(&worker->evaluator);
}

/* By repetition, fifty moves, insufficient material or a known ending. Not for the root. */
bool worker_sees_draw(const Worker *worker, const StackFrame *frame);
