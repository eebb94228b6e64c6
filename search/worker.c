#include "search/worker.h"

#include <string.h>

#include "board/base/clock.h"
#include "board/movegen.h"

enum {
    NODES_BETWEEN_POLLS = 512,
    FIRST_ITERATION_NODES = 20000 /* No limit interrupts it sooner, so there is a move to give. */
};

static void note_pass(Worker *worker, Frame *frame)
{
    frame->move = NO_MOVE;
    frame->moved = NO_PIECE;
    frame->move_is_quiet = false;
    frame->replies = &worker->history.continuation[NO_PIECE][0];
}

void worker_begin(Worker *worker, Search *search, bool leads)
{
    const SearchRequest *request = search->request;
    Frame *root = worker_root(worker);
    int remembered = int_min(request->earlier_count, REMEMBERED_PLIES);

    worker->search = search;
    worker->table = search->table;
    worker->leads = leads;
    worker->stopped = false;
    worker->nodes = worker->next_poll = 0;
    worker->no_pass_before_ply = 0;
    for (int i = 0; i < search->root_moves.count; i++)
        worker->nodes_by_root_move[move_path(search->root_moves.moves[i])] = 0;

    for (Frame *frame = worker->frames; frame < root + 2; frame++) {
        note_pass(worker, frame);
        frame->eval = NO_SCORE;
        frame->killer = NO_MOVE;
        frame->cutoffs = frame->reduction = 0;
    }
    root->position = *request->position;
    root->ply = 0;
    root->plies_since_pass = remembered;
    for (int back = 1; back <= remembered; back++)
        worker->keys[REMEMBERED_PLIES - back] = request->earlier[request->earlier_count - back].key;
    worker->keys[REMEMBERED_PLIES] = root->position.key;
    evaluator_start(&worker->evaluator, &root->position, search->network);
}

int64_t search_nodes(const Search *search)
{
    int64_t nodes = 0;

    for (int i = 0; i < search->worker_count; i++)
        nodes += worker_nodes(search->workers[i]);
    return nodes;
}

int64_t search_elapsed_us(const Search *search)
{
    return clock_now_us() - search->started_at_us;
}

bool search_is_pondering(const Search *search)
{
    return search->request->signals && search->request->signals->pondering;
}

static bool must_break_off(const Search *search, int64_t nodes_left)
{
    const SearchSignals *signals = search->request->signals;

    if (nodes_left <= 0 || (signals && signals->stop))
        return true;
    return search->budget.hard_us != INT64_MAX && !search_is_pondering(search) &&
           search_elapsed_us(search) >= search->budget.hard_us;
}

void worker_poll(Worker *worker)
{
    const Search *search = worker->search;
    int64_t node_limit = search->request->limits.nodes;
    int64_t nodes_left = node_limit ? node_limit - search_nodes(search) : INT64_MAX;

    worker->next_poll = worker_nodes(worker) + int64_min(nodes_left, NODES_BETWEEN_POLLS);
    if (!worker->leads)
        worker->stopped = search->finished || nodes_left <= 0;
    else if (worker->root_depth > 1 || worker_nodes(worker) > FIRST_ITERATION_NODES)
        worker->stopped = worker->stopped || must_break_off(search, nodes_left);
}

static void enter_child(Worker *worker, Frame *child, int plies_since_pass)
{
    int64_t nodes = worker_nodes(worker) + 1;

    table_prefetch(worker->table, child->position.key);
    correction_prefetch(&worker->corrections, child);
    child->ply = child[-1].ply + 1;
    child->plies_since_pass = plies_since_pass;
    child[-1].reduction = 0;
    worker->keys[REMEMBERED_PLIES + child->ply] = child->position.key;
    atomic_store_explicit(&worker->nodes, nodes, memory_order_relaxed);
    if (UNLIKELY(nodes >= worker->next_poll))
        worker_poll(worker);
}

/* The child's key for most moves, known early enough to fetch its entry while the move is made. */
static Key likely_key_after(const Position *position, Move move)
{
    Piece mover = piece_at(position, move_from(move));
    Piece victim = piece_at(position, move_to(move));

    return position->key ^ zobrist.black_to_move ^ zobrist.piece[mover][move_from(move)] ^
           zobrist.piece[mover][move_to(move)] ^
           (victim == NO_PIECE ? 0 : zobrist.piece[victim][move_to(move)]);
}

void worker_make(Worker *worker, Frame *frame, Move move)
{
    table_prefetch(worker->table, likely_key_after(&frame->position, move));
    frame->move = move;
    frame->moved = piece_at(&frame->position, move_from(move));
    frame->move_is_quiet = !move_is_noisy(&frame->position, move);
    frame->replies = &worker->history.continuation[frame->moved][move_to(move)];
    evaluator_make(&worker->evaluator, &frame[1].position, &frame->position, move);
    enter_child(worker, frame + 1, frame->plies_since_pass + 1);
}

void worker_pass(Worker *worker, Frame *frame)
{
    note_pass(worker, frame);
    position_pass(&frame[1].position, &frame->position);
    enter_child(worker, frame + 1, 0);
}

/* A position that recurs within the line could be made to recur again, so once is enough there. */
static bool repeats(const Worker *worker, const Frame *frame)
{
    const Key *now = &worker->keys[REMEMBERED_PLIES + frame->ply];
    int reach = int_min(frame->position.halfmove_clock, frame->plies_since_pass);
    bool seen = false;

    for (int back = 4; back <= reach; back += 2) {
        if (now[-back] == *now) {
            if (back < frame->ply || seen)
                return true;
            seen = true;
        }
    }
    return false;
}

bool worker_sees_draw(const Worker *worker, const Frame *frame)
{
    const Position *position = &frame->position;

    if (UNLIKELY(position->halfmove_clock >= FIFTY_MOVE_PLIES))
        return !position_is_checkmate(position);
    return position_is_dead(position) || repeats(worker, frame);
}
