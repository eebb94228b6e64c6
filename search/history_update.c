#include "search/history_update.h"

#include "board/movegen.h"

/* The opponent's quiet move was tried first, and has turned out badly. */
static void penalize_refuted_move(const Node *node)
{
    const StackFrame *parent = node->frame - 1;

    if (parent->move_is_quiet && parent->move_count == 1)
        history_update_continuations(
            parent, parent->move, -history_bonus(node->depth + 1) * HISTORY_REFUTED_PERCENT / 100);
}

void update_history_on_tt_cut(Worker *worker, const Node *node)
{
    StackFrame *frame = node->frame;
    Move move = node->entry.move;

    if (node->entry.score < node->beta)
        return;
    penalize_refuted_move(node);
    if (move != NO_MOVE && !move_is_noisy(&frame->position, move) &&
        move_is_legal(&frame->position, move)) {
        frame->threats = threats_in(&frame->position);
        history_update_quiet(&worker->history, frame, move,
                             history_bonus(node->depth) * HISTORY_TT_CUT_PERCENT / 100);
    }
}

static void update_on_cutoff(Worker *worker, const Node *node, const TriedMoves *tried)
{
    StackFrame *frame = node->frame;
    bool best_is_quiet = !move_is_noisy(&frame->position, node->best_move);
    int bonus = history_bonus(node->depth + (node->best_score > node->beta + 80));

    frame->cutoffs++;
    if (best_is_quiet) {
        int percent = 100 + HISTORY_BONUS_PER_FAILURE * int_min(tried->count, 8);

        frame->killer = node->best_move;
        if (tried->count > 0 || node->depth > HISTORY_EASY_CUTOFF_DEPTH)
            history_update_quiet(&worker->history, frame, node->best_move, bonus * percent / 100);
    } else {
        history_update_noisy(&worker->history, frame, node->best_move, bonus);
    }
    penalize_refuted_move(node);
    for (int i = 0; i < tried->count; i++) {
        int penalty = -bonus * HISTORY_PENALTY_PERCENT / (100 + HISTORY_PENALTY_FADE * i);

        if (move_is_noisy(&frame->position, tried->moves[i]))
            history_update_noisy(&worker->history, frame, tried->moves[i], penalty);
        else if (best_is_quiet)
            history_update_quiet(&worker->history, frame, tried->moves[i], penalty);
    }
}

/* Prior countermove bonus: a node that found nothing speaks well of the move that led to it, as far
 * as that was unexpected. */
static void update_on_fail_low(Worker *worker, const Node *node)
{
    const StackFrame *parent = node->frame - 1;
    bool is_surprise =
        !node_in_check(node) && node->best_score < node->frame->eval - HISTORY_SURPRISE_MARGIN;
    bool mover_gained =
        parent->eval != NO_SCORE && -node->best_score > parent->eval + HISTORY_SURPRISE_MARGIN;
    int percent = HISTORY_FAIL_LOW_PERCENT * (node->kind != NODE_ALL) +
                  HISTORY_FAIL_LOW_LATE_PERCENT * (parent->move_count >= HISTORY_LATE_MOVE) +
                  HISTORY_FAIL_LOW_SURPRISE_PERCENT * is_surprise +
                  HISTORY_FAIL_LOW_GAIN_PERCENT * mover_gained;

    if (parent->move_is_quiet && percent > 0)
        history_update_quiet(&worker->history, parent, parent->move,
                             history_bonus(node->depth) * percent / 100);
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
                        int_clamp(HISTORY_EVAL_GAIN * gain + HISTORY_EVAL_OFFSET, -800, 1000),
                        HISTORY_LIMIT);
}
