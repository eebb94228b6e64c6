#include "search/mate_search.h"

#include "board/base/random.h"
#include "board/movegen.h"
#include "search/move_picker.h"

typedef struct MateSearch {
    Worker *worker;
    int64_t node_limit;
    Key game_key; /* What it stores holds only for this game, whose positions may repeat. */
} MateSearch;

static bool must_give_up(const MateSearch *search)
{
    return worker_stopped(search->worker) || worker_nodes(search->worker) >= search->node_limit;
}

/* Apart from alpha-beta's entries, whose bounds are only estimates. */
static Key key_for(const MateSearch *search, const Position *position, int moves)
{
    bool clock_matters = position->halfmove_clock + 2 * moves > FIFTY_MOVE_PLIES;
    int question = moves + (clock_matters ? position->halfmove_clock + 1 : 0) * MAX_PLY;

    return random_stream(position->key ^ search->game_key, (uint64_t)question).state;
}

/* A shortest mate never repeats itself, so repetition matters only against the game before it. */
static bool is_draw(const MateSearch *search, const StackFrame *frame)
{
    return frame->position.halfmove_clock >= FIFTY_MOVE_PLIES ||
           search_request_occurrences(search->worker->search->request, frame->position.key) >= 2;
}

static void start_picking(MovePicker *picker, Worker *worker, StackFrame *frame, Move first)
{
    frame->threats = threats_in(&frame->position);
    picker_init(picker, &worker->history, frame, first, false);
}

static void reward(Worker *worker, StackFrame *frame, Move move, int moves)
{
    if (!move_is_noisy(&frame->position, move)) {
        frame->killer = move;
        history_update_quiet(&worker->history, frame, move, history_bonus(moves));
    }
}

static Move mating_move(MateSearch *search, StackFrame *frame, int moves);

/* Whether the side to move is mated now, or within so many more moves of the attacker. */
static bool is_lost(MateSearch *search, StackFrame *frame, int moves)
{
    Worker *worker = search->worker;
    MovePicker picker;

    if (movegen_count(&frame->position) == 0)
        return frame->position.checkers;
    if (moves == 0 || is_draw(search, frame))
        return false;
    start_picking(&picker, worker, frame, frame->killer);
    for (Move move; (move = picker_next(&picker)) != NO_MOVE;) {
        worker_make(worker, frame, move);

        bool defends =
            is_draw(search, frame + 1) || mating_move(search, frame + 1, moves) == NO_MOVE;

        worker_unmake(worker);
        if (defends) {
            reward(worker, frame, move, moves);
            frame->killer = move;
            return false;
        }
    }
    return true;
}

static bool forces_mate(MateSearch *search, StackFrame *frame, Move move, int moves)
{
    if (frame->ply == 0 && !root_moves_get(&search->worker->search->root_moves, move))
        return false;
    worker_make(search->worker, frame, move);

    bool lost = is_lost(search, frame + 1, moves - 1);

    worker_unmake(search->worker);
    return lost;
}

static Move mate_in_one(MateSearch *search, StackFrame *frame)
{
    MoveList list;

    movegen_all(&frame->position, &list);
    for (int i = 0; i < list.count; i++) {
        if (move_may_give_check(&frame->position, list.moves[i]) &&
            forces_mate(search, frame, list.moves[i], 1))
            return list.moves[i];
    }
    return NO_MOVE;
}

/* A move that mates within `moves`, or NO_MOVE, which means nothing once the search gives up. */
static Move mating_move(MateSearch *search, StackFrame *frame, int moves)
{
    if (moves == 1)
        return mate_in_one(search, frame);
    if (must_give_up(search))
        return NO_MOVE;

    Worker *worker = search->worker;
    Key key = key_for(search, &frame->position, moves);
    TtEntry entry = tt_probe(worker->tt, key, 0);
    MovePicker picker;

    if (frame->ply > 0 && entry.bound == BOUND_UPPER && entry.eval == (int16_t)(key >> 16) &&
        entry.depth == moves * 2)
        return NO_MOVE;

    /* A stored mate only says which move to try first, so a key collision cannot invent one. */
    Move move = entry.move ? NO_MOVE : mating_move(search, frame, moves - 1);

    if (move == NO_MOVE) {
        start_picking(&picker, worker, frame, entry.move);
        while ((move = picker_next(&picker)) != NO_MOVE && !forces_mate(search, frame, move, moves))
            continue;
    }
    if (move != NO_MOVE || (frame->ply > 0 && !must_give_up(search)))
        tt_store(worker->tt, key, 0,
                 (TtEntry){move, SCORE_DRAW, (int16_t)(key >> 16), moves * 2,
                           move != NO_MOVE ? BOUND_LOWER : BOUND_UPPER, false});
    return move;
}

/* The length of the shortest mate up to `limit`, or 0. */
static int shortest_mate(MateSearch *search, StackFrame *frame, int limit, Move *move)
{
    for (int moves = 1; moves <= limit; moves++) {
        if ((*move = mating_move(search, frame, moves)) != NO_MOVE)
            return moves;
    }
    return 0;
}

/* Adds the mating move, then the defence that holds out longest, and so on to the mate. */
static void extend_line(MateSearch *search, StackFrame *frame, Move move, int moves, PvLine *line)
{
    Worker *worker = search->worker;
    Move defence = NO_MOVE;
    Move answer = NO_MOVE;
    int longest = 0;
    MoveList list;

    line->moves[line->length++] = move;
    worker_make(worker, frame, move);
    movegen_all(&frame[1].position, &list);
    for (int i = 0; i < list.count && longest < moves - 1; i++) {
        worker_make(worker, frame + 1, list.moves[i]);

        int length = shortest_mate(search, frame + 2, moves - 1, &move);

        worker_unmake(worker);
        if (length > longest) {
            longest = length;
            defence = list.moves[i];
            answer = move;
        }
    }
    if (defence != NO_MOVE) {
        line->moves[line->length++] = defence;
        worker_make(worker, frame + 1, defence);
        extend_line(search, frame + 2, answer, longest, line);
        worker_unmake(worker);
    }
    worker_unmake(worker);
}

static Key game_key(const SearchRequest *request)
{
    Key key = request->position->key;

    for (int back = 1; back <= int_min(request->earlier_count, FIFTY_MOVE_PLIES); back++)
        key = random_stream(key, request->earlier[request->earlier_count - back].key).state;
    return random_stream(key, 0).state;
}

MateOutcome mate_search(Worker *worker, int moves, int64_t nodes, PvLine *line)
{
    MateSearch search = {worker, worker_nodes(worker) + nodes, game_key(worker->search->request)};
    Move move = NO_MOVE;
    int length = shortest_mate(&search, worker_root(worker), int_min(moves, MAX_DEPTH / 2), &move);

    if (length == 0)
        return must_give_up(&search) ? MATE_UNDECIDED : MATE_REFUTED;
    *line = (PvLine){.score = score_mate_in(2 * length - 1),
                     .bound = BOUND_EXACT,
                     .depth = worker->root_depth,
                     .selective_depth = 2 * length - 1};
    search.node_limit = INT64_MAX;
    extend_line(&search, worker_root(worker), move, length, line);
    return MATE_FOUND;
}
