/* Quiescence search: beyond the horizon, only captures and escapes from check, until the position
 * is quiet. */
#include "board/movegen.h"
#include "search/move_picker.h"
#include "search/node.h"
#include "search/see.h"

/* Stand pat: the side to move may decline every capture. */
static bool stand_pat_cuts(Worker *worker, Node *node)
{
    if (node_in_check(node))
        return false;

    node->best_score = node->eval;
    node->alpha = int_max(node->alpha, node->eval);
    if (node->eval < node->beta)
        return false;
    node_store_eval(worker, node);
    return true;
}

/* Delta pruning: the exchange does not win what `without_capture` lacks of alpha. */
static bool falls_short(Node *node, Move move, Score without_capture)
{
    const Position *position = &node->frame->position;

    if (see_at_least(position, move, see_for_score(node->alpha - without_capture) + 1))
        return false;

    Score with_capture =
        without_capture + see_value(captured_type(position, move)) * EXCHANGE_SCORE_PERCENT / 100;

    node->best_score = int_max(node->best_score, int_min(with_capture, node->alpha));
    return true;
}

/* Move count, delta and SEE pruning. A recapture faces only the last. */
static bool quiescence_prunes(Node *node, Move move)
{
    const Position *position = &node->frame->position;

    if (score_is_loss(node->best_score))
        return false;

    if (!node_in_check(node) && !move_is_promotion(move) &&
        move_to(move) != move_to(node->frame[-1].move)) {
        Score at_best = node->frame->eval + QUIESCENCE_FUTILITY_MARGIN;

        if (node->move_count > 3)
            return true;
        if (at_best <= node->alpha)
            return falls_short(node, move, at_best);
    }
    return !see_at_least(position, move, -QUIESCENCE_SEE_MARGIN);
}

static void search_captures(Worker *worker, Node *node)
{
    StackFrame *frame = node->frame;
    MovePicker picker;

    if (node_in_check(node)) {
        frame->threats = threats_in(&frame->position);
        frame->killer = NO_MOVE;
    }
    picker_init(&picker, &worker->history, frame, node->entry.move, !node_in_check(node));
    for (Move move; (move = picker_next(&picker)) != NO_MOVE;) {
        node->move_count++;
        if (quiescence_prunes(node, move))
            continue;

        worker_make(worker, frame, move);

        Score score = -quiescence(worker, frame + 1, node->kind, -node->beta, -node->alpha);

        worker_unmake(worker);
        if (worker_stopped(worker) || node_accept(node, move, score))
            return;
        if (!score_is_loss(score)) /* One escape from check shows that it is no mate. */
            picker.skip_quiets = true;
    }
}

Score quiescence(Worker *worker, StackFrame *frame, NodeKind kind, Score alpha, Score beta)
{
    Node node = {.frame = frame, .kind = kind, .alpha = alpha, .beta = beta};
    Score score = SCORE_DRAW;

    node_enter(worker, &node);
    if (node_is_terminal(worker, &node, &score))
        return score;
    node_probe(worker, &node);
    if (tt_cuts(&node))
        return node.entry.score;
    node_evaluate(worker, &node);
    if (stand_pat_cuts(worker, &node))
        return score_is_decisive(beta) ? node.eval : (node.eval + beta) / 2;

    search_captures(worker, &node);
    if (worker_stopped(worker))
        return SCORE_DRAW;
    if (node_in_check(&node) && node.move_count == 0)
        return score_mated_in(frame->ply);

    node_soften_fail_high(&node, 1);
    node_store(worker, &node, node.best_move, node.best_score, 0,
               node.best_score >= beta ? BOUND_LOWER : BOUND_UPPER);
    return node.best_score;
}
