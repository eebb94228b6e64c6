/* Principal-variation alpha-beta. search_node() at the end of the file is the list of steps. */
#include "board/movegen.h"
#include "search/history_update.h"
#include "search/reductions.h"
#include "search/root.h"

/* Mate distance pruning: a mate that was found nearer the root cannot be bettered from here. */
static bool mate_distance_cuts(Node *node, Score *score)
{
    node->alpha = int_max(node->alpha, score_mated_in(node->frame->ply));
    *score = node->alpha;
    return node->alpha >= score_mate_in(node->frame->ply + 1);
}

/* Tablebase probing. A win is only a lower bound, so the search may go on to find the mate. */
static bool tablebase_cuts(Worker *worker, Node *node, Score *score)
{
    SharedSearch *search = worker->search;
    const Position *position = &node->frame->position;
    int pieces = bitboard_count(occupied_squares(position));

    /* The tables take the fifty-move count for zero. */
    if (pieces > search->probe_limit || position->halfmove_clock > 0 || node->excluded ||
        (pieces == search->probe_limit && node->depth < search->request->tablebases.probe_depth))
        return false;
    *score = tablebase_probe(position, node->frame->ply,
                             search->request->tablebases.ignores_fifty_move_rule);
    if (*score == NO_SCORE)
        return false;

    Bound bound = *score == SCORE_DRAW ? BOUND_EXACT : *score > 0 ? BOUND_LOWER : BOUND_UPPER;

    search->tablebase_hits++;
    if (bound == BOUND_EXACT ||
        (bound == BOUND_LOWER ? *score >= node->beta : *score <= node->alpha)) {
        tt_store(worker->tt, tt_key(position), node->frame->ply,
                 (TtEntry){NO_MOVE, *score, NO_SCORE, node->depth, bound, node->was_pv});
        return true;
    }
    node->tablebase_score = *score;
    return false;
}

/* The moves' scores are estimates, unless they are mates; the tables' verdict is not. */
static Score within_tablebase_bound(const Node *node, Score score)
{
    if (node->tablebase_score == SCORE_DRAW)
        return score;
    return node->tablebase_score > 0 ? int_max(score, node->tablebase_score)
                                     : int_min(score, node->tablebase_score);
}

static bool is_improving(const StackFrame *frame)
{
    Score before = frame[-2].eval != NO_SCORE ? frame[-2].eval : frame[-4].eval;

    return frame->eval != NO_SCORE && (before == NO_SCORE || frame->eval > before);
}

static void evaluate_node(Worker *worker, Node *node)
{
    StackFrame *frame = node->frame;

    node_evaluate(worker, node);
    node_store_eval(worker, node);
    frame->threats = threats_in(&frame->position);
    node->improving = is_improving(frame);
    frame[1].killer = NO_MOVE;
    frame[2].cutoffs = 0;
    update_history_from_eval(worker, node);
}

static Score search_child(Worker *worker, const Node *node, NodeKind kind, int depth)
{
    Score beta = kind == NODE_PV ? node->beta : node->alpha + 1;

    return -alpha_beta(worker, node->frame + 1, kind, depth, -beta, -node->alpha);
}

/* Late move reductions: a move that is ordered late must earn its depth in a shallow search. */
static Score search_reduced(Worker *worker, const Node *node, const MoveInfo *candidate, int *depth)
{
    StackFrame *frame = node->frame;
    int reduced = int_clamp(*depth - late_move_reduction(node, candidate), 1,
                            *depth + (node->kind == NODE_PV));

    frame->reduction = *depth - reduced;

    Score score = search_child(worker, node, NODE_CUT, reduced);

    frame->reduction = 0;
    if (score <= node->alpha || reduced >= *depth)
        return score;

    *depth += (score > node->best_score + DEEPER_MARGIN + 2 * *depth) -
              (score < node->best_score + SHALLOWER_MARGIN && !node_is_root(node));
    if (*depth > reduced)
        score = search_child(worker, node, node_child_kind(node), *depth);
    if (candidate->is_quiet && score > node->alpha && !worker_stopped(worker))
        history_update_continuations(frame, candidate->move, history_bonus(*depth) / 2);
    return score;
}

/* Principal variation search (PVS): after the first move, a null window only asks whether a move is
 * better; few are. */
static Score search_move(Worker *worker, const Node *node, const MoveInfo *candidate, int depth)
{
    bool is_first = node->move_count == 1;
    Score score = SCORE_DRAW;

    worker_make(worker, node->frame, candidate->move);
    node->frame->move_count = node->move_count;
    if (node->depth >= 2 && node->move_count > 1 + node_is_root(node))
        score = search_reduced(worker, node, candidate, &depth);
    else if (node->kind != NODE_PV || !is_first)
        score = search_child(worker, node, node_child_kind(node), depth);
    if (node->kind == NODE_PV && (is_first || score > node->alpha))
        score = search_child(worker, node, NODE_PV, depth);
    worker_unmake(worker);
    return score;
}

static Score search_root_move(Worker *worker, const Node *node, const MoveInfo *candidate)
{
    int64_t nodes_before = worker_nodes(worker);

    root_announce(worker, candidate->move, node->move_count);

    const SearchRequest *request = worker->search->request;
    Score score = search_move(worker, node, candidate, node->depth - 1);

    if (request->repetition_penalty > 0 &&
        search_request_occurrences(request, node->frame[1].position.key) >= 2)
        score -= request->repetition_penalty;
    if (!worker_stopped(worker))
        root_record(worker, node, candidate->move, score, worker_nodes(worker) - nodes_before);
    return score;
}

static MoveInfo move_info_for(Worker *worker, const Node *node, Move move, int prior)
{
    const StackFrame *frame = node->frame;
    bool is_quiet = !move_is_noisy(&frame->position, move);

    return (MoveInfo){.move = move,
                      .is_quiet = is_quiet,
                      .history =
                          is_quiet ? history_of_quiet(&worker->history, frame, move) +
                                         POLICY_PRUNING_WEIGHT * prior
                                   : *history_noisy_entry(&worker->history, &frame->position, move),
                      .reduction = base_reduction(node)};
}

static void note_tried(TriedMoves *tried, Move move)
{
    if (move != NO_MOVE && tried->count < MAX_FAILED_MOVES)
        tried->moves[tried->count++] = move;
}

/* Returns NO_SCORE, unless a multi-cut settles the node without a best move. */
static Score search_move_loop(Worker *worker, Node *node, TriedMoves *tried)
{
    StackFrame *frame = node->frame;
    MovePicker picker;

    picker_init(&picker, &worker->history, frame, node->entry.move, false);
    if (!node_in_check(node))
        picker.policy = worker->search->policy;
    for (Move move; (move = picker_next(&picker)) != NO_MOVE;) {
        if (move == node->excluded || (node_is_root(node) && !root_allows(worker, move)))
            continue;
        node->move_count++;

        MoveInfo candidate = move_info_for(worker, node, move, picker.prior);

        if (move_is_pruned(node, &candidate, &picker))
            continue;

        Score multi_cut = NO_SCORE;
        int extension = singular_extension(worker, node, move, &multi_cut);

        if (multi_cut != NO_SCORE)
            return multi_cut;

        Score score = node_is_root(node)
                          ? search_root_move(worker, node, &candidate)
                          : search_move(worker, node, &candidate, node->depth - 1 + extension);

        if (worker_stopped(worker))
            break;
        note_tried(tried, score > node->alpha ? node->best_move : move);
        if (node_accept(node, move, score))
            break;
        if (node->best_move == move)
            node->depth = depth_after_alpha_raise(node);
    }
    return NO_SCORE;
}

static Score score_without_moves(const Node *node)
{
    if (node->excluded)
        return node->alpha;
    return node_in_check(node) ? score_mated_in(node->frame->ply) : SCORE_DRAW;
}

/* A node that left out some of its moves has not found the position's value. */
static bool saw_every_move(const Worker *worker, const Node *node)
{
    return !node->excluded && (!node_is_root(node) || root_sees_every_move(worker));
}

static Score search_node(Worker *worker, Node *node)
{
    Score score = SCORE_DRAW;
    TriedMoves tried;

    node_enter(worker, node);
    node->is_quick = worker->search->request->is_quick;
    if (!node_is_root(node) &&
        (node_is_terminal(worker, node, &score) || mate_distance_cuts(node, &score)))
        return score;

    node_probe(worker, node);
    if (node_is_root(node)) {
        node->entry.move = root_expected_move(worker, node->entry.move);
    } else if (!node->excluded && tt_cuts(node)) {
        update_history_on_tt_cut(worker, node);
        return node->entry.score;
    } else if (tablebase_cuts(worker, node, &score)) {
        return score;
    }

    evaluate_node(worker, node);
    if (node_is_pruned(worker, node, &score))
        return score;

    node->improving |= !node_in_check(node) && node->frame->eval >= node->beta;
    node->depth = depth_for_node(node);
    tried.count = 0;
    score = search_move_loop(worker, node, &tried);
    if (score != NO_SCORE || worker_stopped(worker))
        return worker_stopped(worker) ? SCORE_DRAW : score;
    if (node->move_count == 0)
        return score_without_moves(node);

    update_histories(worker, node, &tried);
    if (within_tablebase_bound(node, node->best_score) != node->best_score) {
        node->frame->pv_length = 0;
        return node->tablebase_score;
    }
    if (node->kind != NODE_PV && !node->excluded)
        node_soften_fail_high(node, node->depth);
    if (saw_every_move(worker, node))
        node_store(worker, node, node->best_move, node->best_score, node->depth, node_bound(node));
    return node->best_score;
}

Score alpha_beta(Worker *worker, StackFrame *frame, NodeKind kind, int depth, Score alpha,
                 Score beta)
{
    if (depth <= 0)
        return quiescence(worker, frame, kind, alpha, beta);

    Node node = {.frame = frame,
                 .kind = kind,
                 .depth = int_min(depth, MAX_PLY),
                 .alpha = alpha,
                 .beta = beta};

    return search_node(worker, &node);
}

Score alpha_beta_excluding(Worker *worker, const Node *node, Move excluded, int depth, Score beta)
{
    Node others = {.frame = node->frame,
                   .kind = node->kind == NODE_CUT ? NODE_CUT : NODE_ALL,
                   .depth = depth,
                   .alpha = beta - 1,
                   .beta = beta,
                   .excluded = excluded};

    return search_node(worker, &others);
}
