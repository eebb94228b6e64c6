#include "search/worker.h"

#include <string.h>

#include "board/base/clock.h"
#include "board/movegen.h"
#include "eval/known_endings.h"

enum {
    NODES_BETWEEN_POLLS = 512,
    FIRST_ITERATION_NODES = 20000 /* No limit interrupts it sooner, so there is a move to give. */
};

static void note_null_move(Worker *worker, StackFrame *frame)
{
    frame->move = NO_MOVE;
    frame->moved = NO_PIECE;
    frame->move_count = 0;
    frame->move_is_quiet = false;
    frame->continuation = &worker->history.continuation[NO_PIECE][0];
}

void worker_begin(Worker *worker, SharedSearch *search, bool is_main)
{
    const SearchRequest *request = search->request;
    StackFrame *root = worker_root(worker);
    int remembered = int_min(request->earlier_count, GAME_KEYS);

    worker->search = search;
    worker->tt = search->tt;
    worker->is_main = is_main;
    worker->stopped = worker->has_result = false;
    worker->next_poll = 0;
    worker->null_move_min_ply = 0;
    if (!request->is_quick)
        history_age(&worker->history);
    for (int i = 0; i < search->root_moves.count; i++)
        worker->nodes_by_root_move[move_from_to(search->root_moves.items[i].move)] = 0;

    for (StackFrame *frame = worker->frames; frame < root + 2; frame++) {
        note_null_move(worker, frame);
        frame->eval = NO_SCORE;
        frame->killer = NO_MOVE;
        frame->cutoffs = frame->reduction = 0;
    }
    root->position = *request->position;
    root->ply = 0;
    root->plies_since_null = remembered;
    for (int back = 1; back <= remembered; back++)
        worker->keys[GAME_KEYS - back] = request->earlier[request->earlier_count - back].key;
    worker->keys[GAME_KEYS] = root->position.key;
    evaluator_start(&worker->evaluator, &root->position, search->network);
}

int64_t search_nodes(const SharedSearch *search)
{
    int64_t nodes = 0;

    for (int i = 0; i < search->worker_count; i++)
        nodes += worker_nodes(search->workers[i]);
    return nodes;
}

int64_t search_elapsed_us(const SharedSearch *search)
{
    return clock_now_us() - search->started_at_us;
}

bool search_is_pondering(const SharedSearch *search)
{
    return search->request->signals && search->request->signals->pondering;
}

static bool must_stop(const SharedSearch *search, int64_t nodes_left)
{
    const SearchSignals *signals = search->request->signals;

    if (nodes_left <= 0 || (signals && signals->stop))
        return true;
    return search->time_manager.hard_us != INT64_MAX && !search_is_pondering(search) &&
           search_elapsed_us(search) >= search->time_manager.hard_us;
}

void worker_poll(Worker *worker)
{
    const SharedSearch *search = worker->search;
    int64_t node_limit = search->request->limits.nodes;
    int64_t nodes_left = node_limit ? node_limit - search_nodes(search) : INT64_MAX;

    worker->next_poll = worker_nodes(worker) + int64_min(nodes_left, NODES_BETWEEN_POLLS);
    if (!worker->is_main)
        worker->stopped = search->finished || must_stop(search, nodes_left);
    else if (worker->has_result || worker_nodes(worker) > FIRST_ITERATION_NODES)
        worker->stopped = worker->stopped || must_stop(search, nodes_left);
}

static void enter_child(Worker *worker, StackFrame *child, int plies_since_null)
{
    /* A stopped search may still make a move on its way out, but does not search it. */
    int64_t nodes = worker_nodes(worker) + !worker_stopped(worker);

    tt_prefetch(worker->tt, tt_key(&child->position));
    correction_prefetch(&worker->corrections, child);
    child->ply = child[-1].ply + 1;
    child->plies_since_null = plies_since_null;
    child[-1].reduction = 0;
    worker->keys[GAME_KEYS + child->ply] = child->position.key;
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

void worker_make(Worker *worker, StackFrame *frame, Move move)
{
    tt_prefetch(worker->tt, likely_key_after(&frame->position, move));
    frame->move = move;
    frame->move_count = 0;
    frame->moved = piece_at(&frame->position, move_from(move));
    frame->move_is_quiet = !move_is_noisy(&frame->position, move);
    frame->continuation = &worker->history.continuation[frame->moved][move_to(move)];
    evaluator_make(&worker->evaluator, &frame[1].position, &frame->position, move);
    enter_child(worker, frame + 1, frame->plies_since_null + 1);
}

void worker_make_null(Worker *worker, StackFrame *frame)
{
    note_null_move(worker, frame);
    position_make_null(&frame[1].position, &frame->position);
    enter_child(worker, frame + 1, 0);
}

/* A position that recurs within the line could be made to recur again, so once is enough there. */
static bool repeats(const Worker *worker, const StackFrame *frame)
{
    const Key *now = &worker->keys[GAME_KEYS + frame->ply];
    int reach = int_min(frame->position.halfmove_clock, frame->plies_since_null);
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

bool worker_sees_draw(const Worker *worker, const StackFrame *frame)
{
    const Position *position = &frame->position;

    if (UNLIKELY(position->halfmove_clock >= FIFTY_MOVE_PLIES))
        return !position_is_checkmate(position);
    return position_lacks_mating_material(position) || repeats(worker, frame) ||
           known_ending_is_draw(position);
}
