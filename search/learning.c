#include "search/learning.h"

static void learn_from_cutoff(Worker *worker, const Node *node, const FailedMoves *failed)
{
    Frame *frame = node->frame;
    bool best_is_quiet = !move_is_noisy(&frame->position, node->best_move);
    int bonus = history_bonus(node->depth + (node->best_score > node->beta + 80));
    int penalty = -bonus * HISTORY_PENALTY_PERCENT / 100;

    frame->cutoffs++;
    if (best_is_quiet) {
        frame->killer = node->best_move;
        history_reward_quiet(&worker->history, frame, node->best_move, bonus);
    } else {
        history_reward_noisy(&worker->history, frame, node->best_move, bonus);
    }
    for (int i = 0; i < failed->count; i++) {
        if (move_is_noisy(&frame->position, failed->moves[i]))
            history_reward_noisy(&worker->history, frame, failed->moves[i], penalty);
        else if (best_is_quiet)
            history_reward_quiet(&worker->history, frame, failed->moves[i], penalty);
    }
}

/* A node that was expected to cut and found nothing speaks well of the move that led to it. */
static void learn_from_fail_low(Worker *worker, const Node *node)
{
    const Frame *parent = node->frame - 1;

    if (parent->move_is_quiet && node->kind != NODE_ALL)
        history_reward_quiet(&worker->history, parent, parent->move,
                             history_bonus(node->depth) * HISTORY_FAIL_LOW_PERCENT / 100);
}

/* Only where the bound really contradicts the evaluation, and no capture explains it. */
static void learn_correction(Worker *worker, const Node *node)
{
    const Frame *frame = node->frame;
    Score surprise = node->best_score - frame->eval;

    if (node_in_check(node) || node_is_mopping_up(node) ||
        (node->best_move && move_is_noisy(&frame->position, node->best_move)))
        return;
    if (node_bound(node) & (surprise > 0 ? BOUND_LOWER : BOUND_UPPER))
        correction_learn(&worker->corrections, frame, surprise, node->depth);
}

void learn_from_node(Worker *worker, const Node *node, const FailedMoves *failed)
{
    if (node->best_score >= node->beta)
        learn_from_cutoff(worker, node, failed);
    else if (node->best_move == NO_MOVE && !node->excluded)
        learn_from_fail_low(worker, node);
    if (!node->excluded)
        learn_correction(worker, node);
}

void learn_from_evaluation(Worker *worker, const Node *node)
{
    const Frame *parent = node->frame - 1;

    if (!parent->move_is_quiet || parent->eval == NO_SCORE || node_in_check(node) || node->excluded)
        return;

    int gain = -node->frame->eval - parent->eval;

    history_nudge(history_quiet_count(&worker->history, parent, parent->move),
                  int_clamp(6 * gain + 200, -800, 1000), HISTORY_LIMIT);
}
