#include "search/mate_hunt.h"

#include "search/mate_search.h"

/* A mate that was not asked for is sought after so many nodes, from such a score, to such a length.
 */
enum { UNASKED_AFTER_NODES = 30000, UNASKED_FROM_SCORE = 900, UNASKED_MOVES = 12 };

/* Puts the line first, in place of its move's old one or else of the last. */
static void promote_line(Worker *worker, const PvLine *line)
{
    int depth = worker->lines[0].depth;
    int place = 0;

    if (line->length == 0 || line->score <= worker->lines[0].score)
        return;
    while (place < worker->search->line_count - 1 &&
           worker->lines[place].moves[0] != line->moves[0])
        place++;
    memmove(worker->lines + 1, worker->lines, (size_t)place * sizeof *line);
    worker->lines[0] = *line;
    worker->lines[0].depth = depth;
}

/*
 * Not on the clock, where the next search might be too short to find the rest of a sacrifice. Off
 * it, the last search's mate is sought again however the score looks.
 */
static bool is_worth_seeking_unasked(const Worker *worker)
{
    const SearchRequest *request = worker->search->request;
    Score last = worker->last_scores[request->position->side];

    return !request->limits.on_clock && !request->is_quick &&
           worker_nodes(worker) >= UNASKED_AFTER_NODES &&
           (worker->lines[0].score >= UNASKED_FROM_SCORE ||
            (last != NO_SCORE && score_is_win(last)));
}

/* The longest mate that would be news, if that is positive. */
static int moves_to_seek(const Worker *worker)
{
    Score score = worker->lines[0].score;
    int moves = int_min(worker->search->request->limits.mate, MAX_DEPTH / 2);

    if (moves == 0 && is_worth_seeking_unasked(worker))
        moves = UNASKED_MOVES;
    return score_is_mate(score) ? int_min(moves, score_mate_moves(score) - 1) : moves;
}

/* It gets up to half of the nodes, but they are cheap: it evaluates nothing. */
static bool proves_shorter_mate(MateHunt *hunt, Worker *worker)
{
    int moves = moves_to_seek(worker);
    int64_t before = worker_nodes(worker);
    int64_t nodes = before - 2 * hunt->proof_nodes;
    bool found = moves > 0 && nodes > 0 && !worker_stopped(worker) &&
                 proof_search(worker, &hunt->tree, moves, nodes, &hunt->proved);

    hunt->proof_nodes += worker_nodes(worker) - before;
    return found;
}

/* The others find long mates sooner, but only the exhaustive search can show that there is none. */
static bool settles_mate_limit(Worker *worker, int moves)
{
    Score score = worker->lines[0].score;
    PvLine line;

    if (worker_stopped(worker) || (score_is_mate(score) && abs(score_mate_moves(score)) <= moves))
        return true;

    bool is_last_turn = worker->root_depth == MAX_DEPTH || worker->root_depth > 4 * moves + 14;
    MateOutcome outcome =
        mate_search(worker, moves, is_last_turn ? INT64_MAX / 2 : worker_nodes(worker) / 2, &line);

    if (outcome == MATE_FOUND)
        promote_line(worker, &line);
    return outcome != MATE_UNDECIDED || worker_stopped(worker);
}

void mate_hunt_take_turn(MateHunt *hunt, Worker *worker)
{
    int asked = worker->search->request->limits.mate;

    do
        promote_line(worker, &hunt->proved);
    while (proves_shorter_mate(hunt, worker));
    hunt->is_over = asked > 0 && settles_mate_limit(worker, asked);
}

void mate_hunt_release(MateHunt *hunt)
{
    proof_tree_release(&hunt->tree);
}
