/* The state of one call of the search, and the steps that alpha-beta and quiescence share. */
#pragma once

#include <string.h>

#include "eval/bare_king.h"
#include "search/repetition.h"
#include "search/worker.h"

/* What is expected of a node: an exact score, a cutoff, or that every move fails. */
typedef enum NodeKind { NODE_PV, NODE_CUT, NODE_ALL } NodeKind;

typedef struct Node {
    StackFrame *frame;
    NodeKind kind;
    int depth;
    Score alpha, beta;
    Move excluded; /* Left out, to see whether it is singular. */
    bool is_quick; /* As the request is. */

    TtEntry entry;
    Score tablebase_score; /* A win or loss that did not cut, or else SCORE_DRAW. */
    bool was_pv;           /* Now, or when the table last saw it. */
    Score raw_eval;
    Score eval;          /* The best guess at the value: the frame's, or the table's score. */
    int correction_size; /* How far the correction history moved the evaluation. */
    bool improving;      /* The evaluation is higher than on this side's last turn, or than beta. */

    int move_count; /* Pruned moves count too. */
    Score best_score;
    Move best_move; /* NO_MOVE until one beats alpha. */
} Node;

/* All three fail soft, score for the side to move, and fill the frame's PV in a PV node. */
Score alpha_beta(Worker *worker, StackFrame *frame, NodeKind kind, int depth, Score alpha,
                 Score beta);
Score alpha_beta_excluding(Worker *worker, const Node *node, Move excluded, int depth, Score beta);
Score quiescence(Worker *worker, StackFrame *frame, NodeKind kind, Score alpha, Score beta);

static inline bool node_is_root(const Node *node)
{
    return node->frame->ply == 0;
}

static inline bool node_in_check(const Node *node)
{
    return node->frame->position.checkers;
}

static inline bool tt_move_is_noisy(const Node *node)
{
    return node->entry.move != NO_MOVE && move_is_noisy(&node->frame->position, node->entry.move);
}

/* The kind of a child that is searched with a null window. */
static inline NodeKind node_child_kind(const Node *node)
{
    return node->kind == NODE_CUT ? NODE_ALL : NODE_CUT;
}

static inline void node_enter(Worker *worker, Node *node)
{
    node->best_score = -SCORE_INFINITE;
    node->frame->pv_length = 0;
    if (node->kind == NODE_PV)
        worker->selective_depth = int_max(worker->selective_depth, node->frame->ply);
}

/* The line ends here, by a rule or for lack of room. */
static inline bool node_is_terminal(Worker *worker, const Node *node, Score *score)
{
    *score = SCORE_DRAW;
    if (worker_stopped(worker) || worker_sees_draw(worker, node->frame))
        return true;
    if (node->kind != NODE_PV && node->beta <= SCORE_DRAW && has_upcoming_repetition(node->frame))
        return true;
    if (node->frame->ply < MAX_PLY - 1)
        return false;
    *score = evaluator_score(&worker->evaluator, &node->frame->position);
    return true;
}

static inline void node_probe(Worker *worker, Node *node)
{
    node->entry = tt_probe(worker->tt, tt_key(&node->frame->position), node->frame->ply);
    node->was_pv = node->kind == NODE_PV || node->entry.was_pv;
}

/* Transposition table cutoff: a PV node is always searched, so that its line is whole. */
static inline bool tt_cuts(const Node *node)
{
    /* The table knows the fifty-move count only roughly, which is not enough near its end. */
    return node->kind != NODE_PV && node->entry.depth >= node->depth &&
           tt_entry_decides(&node->entry, node->beta) &&
           node->frame->position.halfmove_clock < FIFTY_MOVE_PLIES - 10;
}

/* Fifty-move scaling: an advantage is worth less as the fifty-move rule nears. */
static inline Score scaled_by_fifty_move_count(const Position *position, Score eval)
{
    enum { FADE_PLIES = 190 };

    return eval * (FADE_PLIES - int_min(position->halfmove_clock, FIFTY_MOVE_PLIES)) / FADE_PLIES;
}

/* Against a bare king the evaluation counts small steps, which margins and corrections drown. */
static inline bool node_is_mop_up(const Node *node)
{
    enum { MOST_MEN = 4 }; /* With more, the mate is near enough to be seen. */

    return !node_in_check(node) && abs(node->raw_eval) >= BARE_KING_LEAST_WIN &&
           bitboard_count(occupied_squares(&node->frame->position)) <= MOST_MEN;
}

static inline void node_evaluate(Worker *worker, Node *node)
{
    StackFrame *frame = node->frame;
    const TtEntry *entry = &node->entry;

    if (node_in_check(node)) {
        node->raw_eval = node->eval = frame->eval = NO_SCORE;
        return;
    }
    node->raw_eval = entry->eval != NO_SCORE
                         ? entry->eval
                         : evaluator_score(&worker->evaluator, &frame->position);

    frame->eval = node->raw_eval;
    if (!node_is_mop_up(node)) {
        Score correction = correction_for(&worker->corrections, frame);

        node->correction_size = abs(correction);
        if (!worker->search->request->no_fifty_move_scaling)
            frame->eval = scaled_by_fifty_move_count(&frame->position, frame->eval);
        frame->eval += correction;
    }
    node->eval = frame->eval;
    if (tt_entry_decides(entry, node->eval) && !score_is_decisive(entry->score))
        node->eval = entry->score;
}

/* Takes in the score of a move that has been searched and taken back. True on a cutoff. */
static inline bool node_accept(Node *node, Move move, Score score)
{
    StackFrame *frame = node->frame;

    node->best_score = int_max(node->best_score, score);
    if (score <= node->alpha)
        return false;

    node->best_move = move;
    if (node->kind == NODE_PV) {
        frame->pv[0] = move;
        memcpy(frame->pv + 1, frame[1].pv, (size_t)frame[1].pv_length * sizeof(Move));
        frame->pv_length = frame[1].pv_length + 1;
    }
    if (score >= node->beta)
        return true;
    node->alpha = score;
    return false;
}

/* Fail-high softening: only beta was really tested, so a score far above it is believed only in
 * part. */
static inline void node_soften_fail_high(Node *node, int weight)
{
    if (node->best_score > node->beta && !score_is_decisive(node->best_score) &&
        !score_is_decisive(node->beta))
        node->best_score = (node->best_score * weight + node->beta) / (weight + 1);
}

static inline Bound node_bound(const Node *node)
{
    if (node->best_score >= node->beta)
        return BOUND_LOWER;
    return node->best_move != NO_MOVE ? BOUND_EXACT : BOUND_UPPER;
}

static inline void node_store(Worker *worker, const Node *node, Move move, Score score, int depth,
                              Bound bound)
{
    tt_store(worker->tt, tt_key(&node->frame->position), node->frame->ply,
             (TtEntry){move, score, node->raw_eval, depth, bound, node->was_pv});
}

/* A node that is pruned stores no score, but its evaluation need not be computed again. */
static inline void node_store_eval(Worker *worker, const Node *node)
{
    if (node->entry.bound == BOUND_NONE && node->entry.eval == NO_SCORE && !node_in_check(node))
        node_store(worker, node, NO_MOVE, NO_SCORE, 0, BOUND_NONE);
}
