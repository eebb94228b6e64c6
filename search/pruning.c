#include "search/pruning.h"

#include "search/see.h"

/* The parameter of that name, or a quick search's own. */
#define FOR_NODE(node, name) ((node)->is_quick ? QUICK_##name : (name))

/* Reverse futility pruning: so far above beta that no reply within this depth is likely to bring it
 * back. */
static bool reverse_futility_cuts(const Node *node, Score *score)
{
    int margin = FOR_NODE(node, REVERSE_FUTILITY_MARGIN) * node->depth +
                 FOR_NODE(node, REVERSE_FUTILITY_GROWTH) * node->depth * node->depth -
                 FOR_NODE(node, REVERSE_FUTILITY_IMPROVING) * node->improving +
                 FOR_NODE(node, REVERSE_FUTILITY_THREATENED) * (node->frame->threats.victims != 0) +
                 FOR_NODE(node, REVERSE_FUTILITY_CORRECTION) * node->correction_size / 100;

    if (node->depth > REVERSE_FUTILITY_MAX_DEPTH || node->was_pv ||
        node->eval - int_max(margin, 0) < node->beta)
        return false;

    *score = (2 * node->eval + node->beta) / 3;
    return true;
}

/* Razoring: so far below alpha that only a capture could help. */
static bool razoring_cuts(Worker *worker, const Node *node, Score *score)
{
    if (node->depth > RAZOR_MAX_DEPTH || node->eval + RAZOR_MARGIN * node->depth >= node->alpha ||
        node->alpha > 2000)
        return false;

    *score = quiescence(worker, node->frame, node->kind, node->alpha, node->beta);
    return *score <= node->alpha;
}

static bool only_pawns_left(const Position *position)
{
    return !(position->by_color[position->side] & ~position->by_type[PAWN] &
             ~position->by_type[KING]);
}

/* Verification search: guards a deep null-move cutoff against zugzwang, by a shallow search with no
 * early null move. */
static bool null_move_is_verified(Worker *worker, const Node *node, int depth)
{
    if (node->depth < NULL_MOVE_VERIFY_DEPTH || worker->null_move_min_ply > 0)
        return true;

    worker->null_move_min_ply = node->frame->ply + 1 + 3 * depth / 4;

    Score score = alpha_beta(worker, node->frame, NODE_ALL, depth, node->alpha, node->beta);

    worker->null_move_min_ply = 0;
    return score >= node->beta;
}

static int null_move_reduction(const Node *node)
{
    return (NULL_MOVE_REDUCTION + NULL_MOVE_REDUCTION_PER_DEPTH * node->depth) / PLY_FRACTION +
           int_min((node->eval - node->beta) / NULL_MOVE_EVAL_DIVISOR, 3) + tt_move_is_noisy(node);
}

/* Null move pruning: a side that can pass and still reach beta hardly needs its moves searched. */
static bool null_move_cuts(Worker *worker, const Node *node, Score *score)
{
    StackFrame *frame = node->frame;
    int margin = NULL_MOVE_MARGIN - NULL_MOVE_MARGIN_PER_DEPTH * node->depth;

    /* With only pawns left, passing may be better than any legal move. */
    if (node->depth < NULL_MOVE_MIN_DEPTH || node->kind != NODE_CUT || node->eval < node->beta ||
        frame->eval - margin < node->beta || frame[-1].move == NO_MOVE ||
        frame->ply < worker->null_move_min_ply || only_pawns_left(&frame->position))
        return false;

    int depth = node->depth - null_move_reduction(node);

    worker_make_null(worker, frame);

    Score reply = -alpha_beta(worker, frame + 1, NODE_ALL, depth, -node->beta, -node->alpha);

    if (reply < node->beta || !null_move_is_verified(worker, node, depth))
        return false;

    *score = score_is_win(reply) ? node->beta : reply; /* A pass proves no mate. */
    return true;
}

static Score probcut_search(Worker *worker, const Node *node, Move move, Score probcut_beta)
{
    StackFrame *child = node->frame + 1;

    worker_make(worker, node->frame, move);

    Score score = -quiescence(worker, child, NODE_ALL, -probcut_beta, 1 - probcut_beta);

    if (score >= probcut_beta)
        score = -alpha_beta(worker, child, node_child_kind(node), node->depth - PROBCUT_REDUCTION,
                            -probcut_beta, 1 - probcut_beta);
    worker_unmake(worker);
    return score;
}

/* ProbCut: a capture that beats beta by far in a shallow search will very likely beat it in a deep
 * one. */
static bool probcut_cuts(Worker *worker, const Node *node, Score *score)
{
    const TtEntry *entry = &node->entry;
    Score probcut_beta = node->beta + PROBCUT_MARGIN - PROBCUT_IMPROVING * node->improving;
    MovePicker picker;

    if (node->depth < PROBCUT_MIN_DEPTH || score_is_win(probcut_beta) ||
        (entry->bound != BOUND_NONE && entry->score < probcut_beta))
        return false;

    picker_init(&picker, &worker->history, node->frame, entry->move, true);
    for (Move move; (move = picker_next(&picker)) != NO_MOVE;) {
        if (!see_at_least(&node->frame->position, move,
                          see_for_score(probcut_beta - node->frame->eval)))
            continue;

        *score = probcut_search(worker, node, move, probcut_beta);
        if (worker_stopped(worker))
            return true;
        if (*score >= probcut_beta) {
            node_store(worker, node, move, *score, node->depth - PROBCUT_REDUCTION + 1,
                       BOUND_LOWER);
            return true;
        }
    }
    return false;
}

/* The same, where the table holds such a search already. */
static bool tt_probcut_cuts(const Node *node, Score *score)
{
    const TtEntry *entry = &node->entry;

    *score = node->beta + PROBCUT_TT_MARGIN;
    return entry->bound & BOUND_LOWER && entry->depth >= node->depth - PROBCUT_REDUCTION &&
           entry->score >= *score && !score_is_decisive(entry->score);
}

bool node_is_pruned(Worker *worker, const Node *node, Score *score)
{
    if (node->kind == NODE_PV || node->excluded || score_is_decisive(node->beta) ||
        node_is_mop_up(node))
        return false;
    if (node_in_check(node))
        return tt_probcut_cuts(node, score);

    return reverse_futility_cuts(node, score) || razoring_cuts(worker, node, score) ||
           null_move_cuts(worker, node, score) || probcut_cuts(worker, node, score) ||
           tt_probcut_cuts(node, score);
}

/* Late move pruning (LMP): with good ordering, a quiet move this far down the list hardly ever
 * matters. */
static bool late_move_prunes(const Node *node)
{
    int tenths = FOR_NODE(node, LATE_MOVE_BASE) +
                 FOR_NODE(node, LATE_MOVE_GROWTH) * node->depth * node->depth;

    if (node->kind == NODE_PV)
        tenths = tenths * LATE_MOVE_PV_PERCENT / 100;
    return node->move_count >= tenths / (node->improving ? 10 : 20);
}

static bool gives_direct_check(const Position *position, Move move)
{
    PieceType type = piece_type(piece_at(position, move_from(move)));
    Bitboard attacks = type == PAWN
                           ? pawn_attacks(position->side, move_to(move))
                           : piece_attacks(type, move_to(move), occupied_squares(position));

    return attacks & pieces_of(position, opponent_of(position->side), KING);
}

/* Futility pruning: no quiet move gains enough, in the depth that is left, to reach alpha. */
static bool futility_prunes(Node *node, const MoveInfo *candidate, int depth)
{
    Score at_best = node->frame->eval + FOR_NODE(node, FUTILITY_BASE) +
                    FOR_NODE(node, FUTILITY_MARGIN) * depth +
                    FUTILITY_HISTORY * candidate->history / 1024;

    if (node_in_check(node) || depth > FUTILITY_MAX_DEPTH || at_best > node->alpha ||
        gives_direct_check(&node->frame->position, candidate->move))
        return false;
    node->best_score = int_max(node->best_score, at_best);
    return true;
}

/* History pruning: near the horizon, a move that has kept failing is not tried again. */
static bool history_prunes(const Node *node, const MoveInfo *candidate)
{
    return node->depth <= HISTORY_PRUNING_MAX_DEPTH &&
           candidate->history < -HISTORY_PRUNING_MARGIN * node->depth;
}

/* SEE pruning of quiet moves: they may not hang more than the depth can win back. */
static bool hangs_too_much(const Position *position, const MoveInfo *candidate, int depth)
{
    int stake = SEE_QUIET_MARGIN * depth * depth + SEE_QUIET_HISTORY * candidate->history / 1024;

    return !see_at_least(position, candidate->move, -int_max(stake, 0));
}

/* SEE pruning of captures: a sacrifice is tried if it costs little for the depth, and
 * either checks or has hope of alpha. */
static bool losing_capture_is_pruned(const Node *node, const MoveInfo *candidate)
{
    Move move = candidate->move;
    const Position *position = &node->frame->position;

    if (!node_in_check(node) && node->depth <= FUTILITY_MAX_DEPTH &&
        node->frame->eval + LOSING_CAPTURE_FUTILITY_MARGIN * node->depth <= node->alpha &&
        !gives_direct_check(position, move))
        return true;
    return !see_at_least(position, move,
                         -SEE_NOISY_MARGIN * node->depth -
                             SEE_NOISY_HISTORY * candidate->history / 1024);
}

/* Capture futility: not even the captured piece for nothing would reach alpha. */
static bool capture_is_futile(const Node *node, Move move)
{
    const Position *position = &node->frame->position;
    int deficit = node->alpha - node->frame->eval - NOISY_FUTILITY_BASE -
                  NOISY_FUTILITY_MARGIN * (node->depth - 1);

    return !node_in_check(node) && node->depth <= FUTILITY_MAX_DEPTH && !move_is_promotion(move) &&
           see_value(captured_type(position, move)) <= see_for_score(deficit) &&
           !gives_direct_check(position, move);
}

bool move_is_pruned(Node *node, const MoveInfo *candidate, MovePicker *picker)
{
    const Position *position = &node->frame->position;

    /* Until one move has escaped mate, passing over any could invent a mate. */
    if (node_is_root(node) || score_is_loss(node->best_score) || only_pawns_left(position) ||
        node_is_mop_up(node))
        return false;

    if (late_move_prunes(node))
        picker->skip_quiets = true;
    if (!candidate->is_quiet && picker->stage > STAGE_GOOD_NOISY)
        return losing_capture_is_pruned(node, candidate);
    if (!candidate->is_quiet)
        return capture_is_futile(node, candidate->move);

    int likely_reduction = candidate->reduction - candidate->history * PRUNING_DEPTH_HISTORY / 1024;
    int depth = int_max(node->depth - 1 - likely_reduction / PLY_FRACTION, 0);

    if (futility_prunes(node, candidate, depth)) {
        picker->skip_quiets = true;
        return true;
    }
    return history_prunes(node, candidate) || hangs_too_much(position, candidate, depth);
}
