#include "search/reductions.h"

enum { LOG_ONE = 64, LOGS = 64 };

static int logarithms[LOGS];

/* ln(n) as a sum of thin strips under 1/x: integers, so that every machine gets the same table. */
AT_START_UP static void fill_logarithms(void)
{
    enum { STRIPS = 16, FINE = 1 << 20 };
    int area = 0;

    for (int n = 2; n < LOGS; n++) {
        for (int strip = 0; strip < STRIPS; strip++)
            area += 2 * FINE / (2 * ((n - 1) * STRIPS + strip) + 1);
        logarithms[n] = area / (FINE / LOG_ONE);
    }
}

/* Hindsight adjustment: the last move was reduced before its evaluation was known, which may ask
 * for less or more. */
static int hindsight_adjustment(const StackFrame *frame, int depth)
{
    if (frame[-1].reduction < 1 || frame->eval == NO_SCORE || frame[-1].eval == NO_SCORE)
        return 0;

    Score movers_loss = frame->eval + frame[-1].eval;

    if (movers_loss < 0)
        return frame[-1].reduction >= 4;
    return movers_loss > HINDSIGHT_MARGIN && depth >= 2 ? -1 : 0;
}

int depth_for_node(const Node *node)
{
    int depth = node->depth;

    if (node->excluded)
        return depth;

    /* Internal iterative reduction (IIR): a node that the table has no move for was never
     * important, and its ordering will be poor. */
    if (depth >= IIR_MIN_DEPTH && node->kind != NODE_ALL && node->entry.move == NO_MOVE)
        depth--;

    return depth + hindsight_adjustment(node->frame, depth);
}

/* A second improvement in one node is rarer than the first, so the later moves get less. */
int depth_after_alpha_raise(const Node *node)
{
    return node->depth - (!node_is_root(node) && !score_is_decisive(node->alpha) &&
                          node->depth >= ALPHA_RAISE_MIN_DEPTH &&
                          node->depth <= ALPHA_RAISE_MAX_DEPTH);
}

int base_reduction(const Node *node)
{
    int product = logarithms[int_min(node->depth, LOGS - 1)] *
                  logarithms[int_min(node->move_count, LOGS - 1)];

    return REDUCTION_BASE + REDUCTION_SCALE * product / (LOG_ONE * LOG_ONE);
}

int late_move_reduction(const Node *node, const MoveInfo *candidate)
{
    const StackFrame *child = node->frame + 1;
    const TtEntry *entry = &node->entry;
    int reduction = candidate->reduction;

    reduction += REDUCTION_CUT_NODE * (node->kind == NODE_CUT);
    reduction += REDUCTION_NOT_IMPROVING * !node->improving;
    reduction += REDUCTION_MANY_CUTOFFS * (child->cutoffs > 2);
    reduction += REDUCTION_NOISY_TT_MOVE * tt_move_is_noisy(node);
    reduction -= REDUCTION_NOISY * !candidate->is_quiet;
    reduction -= REDUCTION_WAS_PV * node->was_pv;
    reduction -= REDUCTION_IS_PV * (node->kind == NODE_PV);
    reduction -= REDUCTION_IN_CHECK * node_in_check(node);
    reduction -= REDUCTION_GIVES_CHECK * (child->position.checkers != 0);
    reduction -= REDUCTION_CORRECTION * node->correction_size;
    reduction += REDUCTION_TT_FAILED_LOW * (node->was_pv && entry->score <= node->alpha);
    reduction -= REDUCTION_TT_DEEP * (node->was_pv && entry->depth >= node->depth);
    reduction -= REDUCTION_KILLER * (candidate->move == node->frame->killer);
    reduction -= (candidate->is_quiet ? REDUCTION_HISTORY : REDUCTION_NOISY_HISTORY) *
                 candidate->history / 1024;
    return reduction / PLY_FRACTION;
}

static bool may_be_singular(const Worker *worker, const Node *node, Move move)
{
    const TtEntry *entry = &node->entry;

    return move == entry->move && node->depth >= SINGULAR_MIN_DEPTH && !node->excluded &&
           !node_is_root(node) && node->frame->ply < 2 * worker->root_depth &&
           entry->depth >= node->depth - 3 && entry->bound & BOUND_LOWER &&
           !score_is_decisive(entry->score);
}

/* Low-depth singular extension: too shallow to test the other moves: the table's move cut here
 * before, against the odds. */
static bool looks_singular(const Worker *worker, const Node *node, Move move)
{
    return move == node->entry.move && node->depth < SINGULAR_MIN_DEPTH && node->kind == NODE_CUT &&
           node->entry.bound == BOUND_LOWER && node->frame->ply < 2 * worker->root_depth &&
           !node_in_check(node) && node->frame->eval + SHALLOW_SINGULAR_MARGIN <= node->alpha;
}

/* Singular extension: the table's move is searched deeper if no other comes near its score. */
int singular_extension(Worker *worker, const Node *node, Move move, Score *cutoff)
{
    if (!may_be_singular(worker, node, move))
        return looks_singular(worker, node, move);

    int sixteenths = SINGULAR_MARGIN_SIXTEENTHS +
                     SINGULAR_WAS_PV_SIXTEENTHS * (node->was_pv && node->kind != NODE_PV);
    Score singular_beta = node->entry.score - sixteenths * node->depth / 16;
    Score others = alpha_beta_excluding(worker, node, move, node->depth / 2 - 1, singular_beta);

    if (others < singular_beta) {
        bool is_quiet = !move_is_noisy(&node->frame->position, move);

        if (node->kind == NODE_PV)
            return 1 + (others < singular_beta - DOUBLE_EXTENSION_PV_MARGIN);
        if (others >= singular_beta - DOUBLE_EXTENSION_MARGIN)
            return 1;
        return is_quiet && others < singular_beta - TRIPLE_EXTENSION_MARGIN ? 3 : 2;
    }
    if (others >= node->beta && node->kind != NODE_PV && !score_is_decisive(others))
        *cutoff = others; /* Multi-cut: a second move also beats beta. */
    /* Negative extension: the move is not singular, and another will probably do. */
    return node->entry.score >= node->beta || node->kind == NODE_CUT ? -2 : 0;
}
