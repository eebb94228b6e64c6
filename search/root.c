#include "search/root.h"

#include "search/mate_hunt.h"

enum { ANNOUNCE_AFTER_US = 3000000, WIDEST_WINDOW = 1500 };

Move root_expected_move(const Worker *worker, Move tt_move)
{
    const PvLine *rising = &worker->pending_lines[worker->line_index];

    if (rising->length > 0)
        return rising->moves[0];
    return worker->has_result ? worker->lines[worker->line_index].moves[0] : tt_move;
}

bool root_sees_every_move(const Worker *worker)
{
    return worker->line_index == 0 && worker->search->root_moves.is_unrestricted;
}

static int rank_of(const Worker *worker, Move move)
{
    const RootMoves *moves = &worker->search->root_moves;

    return moves->is_unrestricted ? 0 : root_moves_get(moves, move)->rank;
}

bool root_allows(const Worker *worker, Move move)
{
    const RootMoves *moves = &worker->search->root_moves;

    for (int i = 0; i < worker->line_index; i++) {
        if (worker->pending_lines[i].moves[0] == move)
            return false;
    }
    return moves->is_unrestricted ||
           (root_moves_get(moves, move) &&
            rank_of(worker, move) == moves->items[worker->line_index].rank);
}

void root_announce(const Worker *worker, Move move, int number)
{
    const SearchObserver *observer = &worker->search->request->observer;

    if (worker->is_main && observer->on_root_move &&
        search_elapsed_us(worker->search) > ANNOUNCE_AFTER_US)
        observer->on_root_move(observer->context, worker->root_depth, move,
                               number + worker->line_index);
}

void root_record(Worker *worker, const Node *node, Move move, Score score, int64_t nodes)
{
    const StackFrame *child = node->frame + 1;
    PvLine *line = &worker->pending_lines[worker->line_index];

    worker->nodes_by_root_move[move_from_to(move)] += nodes;
    if (score <= node->alpha)
        return;

    /* A mate that is only a bound has no whole line yet, so the window's edge is reported. */
    line->score = int_min(score, node->beta);
    line->bound = score >= node->beta ? BOUND_LOWER : BOUND_EXACT;
    line->is_tablebase_draw = false;
    line->depth = worker->root_depth;
    line->selective_depth = worker->selective_depth;
    line->length = child->pv_length + 1;
    line->moves[0] = move;
    memcpy(line->moves + 1, child->pv, (size_t)child->pv_length * sizeof(Move));
}

/* Aspiration windows: a narrow window around the recent scores is cheaper, and is widened when it
 * misses. */
static void aspiration_search(Worker *worker)
{
    Score expected =
        worker->line_index == 0 ? worker->average_score : worker->lines[worker->line_index].score;
    bool aspires = worker->has_result && worker->root_depth >= ASPIRATION_MIN_DEPTH &&
                   !score_is_decisive(expected);
    int margin = ASPIRATION_WINDOW + abs(expected) / 24;
    Score alpha = aspires ? expected - margin : -SCORE_INFINITE;
    Score beta = aspires ? expected + margin : SCORE_INFINITE;
    int depth = worker->root_depth;

    for (;;) {
        Score score = alpha_beta(worker, worker_root(worker), NODE_PV, depth, alpha, beta);

        if (worker_stopped(worker) || (score > alpha && score < beta))
            return;

        margin += margin / 2;

        bool gives_up = margin > WIDEST_WINDOW || score_is_decisive(score);

        if (score <= alpha) {
            beta = gives_up ? SCORE_INFINITE : (alpha + beta) / 2;
            alpha = gives_up ? -SCORE_INFINITE : score - margin;
            depth = worker->root_depth;
            worker->pending_lines[worker->line_index].length = 0;
        } else {
            beta = gives_up ? SCORE_INFINITE : score + margin;
            depth = gives_up ? worker->root_depth : int_max(depth - 1, worker->root_depth - 3);
        }
    }
}

static bool is_better(const Worker *worker, const PvLine *line, const PvLine *other)
{
    int rank = rank_of(worker, line->moves[0]);
    int other_rank = rank_of(worker, other->moves[0]);

    return rank != other_rank ? rank > other_rank : line->score > other->score;
}

static void adopt_lines(Worker *worker, int count)
{
    for (int i = 0; i < count; i++) {
        int place = i;

        for (; place > 0 && is_better(worker, &worker->pending_lines[i], &worker->lines[place - 1]);
             place--)
            worker->lines[place] = worker->lines[place - 1];
        worker->lines[place] = worker->pending_lines[i];
    }
}

/* Returns whether the iteration finished. */
static bool iterate(Worker *worker)
{
    int count = worker->search->line_count;

    for (int i = 0; i < count && !worker_stopped(worker); i++) {
        worker->line_index = i;
        worker->selective_depth = 0;
        worker->pending_lines[i].length = 0;
        aspiration_search(worker);
    }

    /* Of a broken-off iteration, only a move whose own search was complete can be believed. */
    if (!worker_stopped(worker) || (count == 1 && worker->pending_lines[0].length > 0))
        adopt_lines(worker, count);
    return !worker_stopped(worker);
}

/* The tables know a move's value better than the search does, until that finds the mate. */
static const PvLine *lines_to_show(Worker *worker)
{
    const SharedSearch *search = worker->search;

    if (!search->root_moves.tablebases_ranked)
        return worker->lines;
    for (int i = 0; i < search->line_count; i++) {
        PvLine *line = &worker->pending_lines[i];

        *line = worker->lines[i];

        Score known = root_moves_get(&search->root_moves, line->moves[0])->known_score;

        if (!score_is_mate(line->score)) {
            line->score = known;
            line->bound = BOUND_EXACT;
            line->is_tablebase_draw = known == SCORE_DRAW;
        }
    }
    return worker->pending_lines;
}

SearchReport root_report(Worker *worker)
{
    const PvLine *lines = lines_to_show(worker);
    const SharedSearch *search = worker->search;
    const Position *position = search->request->position;
    Score no_move_score = position->checkers ? score_mated_in(0) : SCORE_DRAW;

    return (SearchReport){.lines = lines,
                          .line_count = search->line_count,
                          .best_move = search->line_count ? lines[0].moves[0] : NO_MOVE,
                          .score = search->line_count ? lines[0].score : no_move_score,
                          .tablebase_hits = search->tablebase_hits,
                          .wdl_model = evaluator_wdl_model(position, search->network),
                          .nodes = search_nodes(search),
                          .elapsed_ms = search_elapsed_us(search) / 1000,
                          .hashfull =
                              search->request->observer.on_report ? tt_hashfull(search->tt) : 0};
}

static void tell_observer(Worker *worker)
{
    const SearchObserver *observer = &worker->search->request->observer;

    if (worker->is_main && observer->on_report) {
        SearchReport report = root_report(worker);

        observer->on_report(observer->context, &report);
    }
}

/* The course of the iterations so far. */
typedef struct Trend {
    Move best_move;
    int stable_iterations;
    Score average_score;
} Trend;

/* The table's entry stands for iterations that are skipped. */
static Trend trend_at_start(const SharedSearch *search)
{
    const SearchRequest *request = search->request;

    if (request->limits.skipped_depths == 0)
        return (Trend){0};

    TtEntry entry = tt_probe(search->tt, tt_key(request->position), 0);

    return (Trend){.best_move = entry.move, .average_score = entry.score};
}

static SearchStability follow_trend(Trend *trend, const Worker *worker)
{
    const PvLine *best = &worker->lines[0];
    const Position *root = worker->search->request->position;
    Score last_score = worker->last_scores[root->side];
    Score drop = trend->best_move != NO_MOVE ? trend->average_score - best->score : 0;

    trend->stable_iterations =
        best->moves[0] == trend->best_move ? trend->stable_iterations + 1 : 0;
    trend->best_move = best->moves[0];
    trend->average_score = best->score + drop / 2;
    return (SearchStability){
        .stable_iterations = trend->stable_iterations,
        .best_move_share = (double)worker->nodes_by_root_move[move_from_to(best->moves[0])] /
                           (double)worker_nodes(worker),
        .score_drop = drop,
        .drop_since_last_move = last_score != NO_SCORE ? last_score - best->score : 0,
        .pieces = bitboard_count(occupied_squares(root)),
        .mate_is_sure = score_is_mate(best->score) && worker->root_depth > 2 * best->length + 10,
        .only_move = worker->search->root_moves.count == 1};
}

static bool wants_another_iteration(Worker *worker, Trend *trend)
{
    const SharedSearch *search = worker->search;
    const Limits *limits = &search->request->limits;
    SearchStability stability = follow_trend(trend, worker);
    double effort = search->request->is_quick ? quick_search_effort(&stability) : 1;

    if ((limits->depth && worker->root_depth >= limits->depth) ||
        (limits->soft_nodes && (double)search_nodes(search) >= effort * (double)limits->soft_nodes))
        return false;
    return search_is_pondering(search) ||
           time_manager_allows_iteration(&search->time_manager, &stability,
                                         search_elapsed_us(search));
}

/* A proven result is no estimate, and is not averaged with any. */
static Score average_with_last_score(const Worker *worker)
{
    Score last = worker->lines[0].score;

    if (!worker->has_result || score_is_decisive(last) || score_is_decisive(worker->average_score))
        return last;
    return (worker->average_score + last) / 2;
}

void iterative_deepening(Worker *worker)
{
    const SharedSearch *search = worker->search;
    Trend trend = trend_at_start(search);
    MateHunt hunt = {0};

    /* These stand in if even the first iteration is broken off. */
    for (int i = 0; i < search->line_count; i++) {
        const RootMove *root = &search->root_moves.items[i];

        worker->lines[i] =
            (PvLine){.score = root->known_score == NO_SCORE ? SCORE_DRAW : root->known_score,
                     .bound = BOUND_EXACT,
                     .length = 1,
                     .moves = {root->move}};
    }
    if (search->line_count == 0)
        tell_observer(worker);

    for (worker->root_depth = 1 + search->request->limits.skipped_depths;
         search->line_count > 0 && worker->root_depth <= MAX_DEPTH; worker->root_depth++) {
        bool finished = iterate(worker);

        worker->average_score = average_with_last_score(worker);
        worker->has_result = true;
        if (worker->is_main)
            mate_hunt_take_turn(&hunt, worker);
        tell_observer(worker);
        if (!finished || hunt.is_over ||
            (worker->is_main && !wants_another_iteration(worker, &trend)))
            break;
    }
    mate_hunt_release(&hunt);
    if (worker->has_result)
        worker->last_scores[search->request->position->side] = worker->lines[0].score;
}
