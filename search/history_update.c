#include "search/history_update.h"

static void update_on_cutoff(Worker *worker, const Node *node, const TriedMoves *tried)
{
    StackFrame *frame = node->frame;
    bool best_is_quiet = !move_is_noisy(&frame->position, node->best_move);
    int bonus = history_bonus(node->depth + (node->best_score > node->beta + 80));
    int penalty = -bonus * HISTORY_PENALTY_PERCENT / 100;

    frame->cutoffs++;
    if (best_is_quiet) {
        frame->killer = node->best_move;
        history_update_quiet(&worker->history, frame, node->best_move, bonus);
    } else {
        history_update_noisy(&worker->history, frame, node->best_move, bonus);
    }
    for (int i = 0; i < tried->count; i++) {
        if (move_is_noisy(&frame->position, tried->moves[i]))
            history_update_noisy(&worker->history, frame, tried->moves[i], penalty);
        else if (best_is_quiet)
            history_update_quiet(&worker->history, frame, tried->moves[i], penalty);
    }
}

/* Prior countermove bonus: a node that was expected to cut and found nothing speaks well of the
 * move that led to it. */
static void update_on_fail_low(Worker *worker, const Node *node)
{
    const StackFrame *parent = node->frame - 1;

    if (parent->move_is_quiet && node->kind != NODE_ALL)
        history_update_quiet(&worker->history, parent, parent->move,
                             history_bonus(node->depth) * HISTORY_FAIL_LOW_PERCENT / 100);
}

/* Correction history: only where the bound really contradicts the evaluation, and no capture
 * explains it. */
static void update_correction(Worker *worker, const Node *node)
{
    const StackFrame *frame = node->frame;
    Score eval_error = node->best_score - frame->eval;

    if (node_in_check(node) || node_is_mop_up(node) ||
        (node->best_move && move_is_noisy(&frame->position, node->best_move)))
        return;
    if (node_bound(node) & (eval_error > 0 ? BOUND_LOWER : BOUND_UPPER))
        correction_update(&worker->corrections, frame, eval_error, node->depth);
}

void update_histories(Worker *worker, const Node *node, const TriedMoves *tried)
{
    if (node->best_score >= node->beta)
        update_on_cutoff(worker, node, tried);
    else if (node->best_move == NO_MOVE && !node->excluded)
        update_on_fail_low(worker, node);
    if (!node->excluded)
        update_correction(worker, node);
}

void update_history_from_eval(Worker *worker, const Node *node)
{
    const StackFrame *parent = node->frame - 1;

    if (!parent->move_is_quiet || parent->eval == NO_SCORE || node_in_check(node) || node->excluded)
        return;

    int gain = -node->frame->eval - parent->eval;

    history_apply_bonus(history_quiet_entry(&worker->history, parent, parent->move),
                        int_clamp(6 * gain + 200, -800, 1000), HISTORY_LIMIT);
}
