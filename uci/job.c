#include "uci/job.h"

#include <inttypes.h>

#include "board/base/thread.h"
#include "board/notation/coordinates.h"
#include "board/perft.h"
#include "search/level.h"

static void on_report(void *context, const SearchReport *report)
{
    const SearchJob *job = context;

    output_report(&job->settings->output, game_position(job->game), report);
}

static void on_root_move(void *context, int depth, Move move, int number)
{
    const UciOutput *output = &((const SearchJob *)context)->settings->output;

    output_line(output, "info depth %d currmove %s currmovenumber %d", depth,
                coordinates_format(move, output->chess960).text, number);
}

/* Analysis wants a search, and so does a client that has narrowed the question. */
static Move book_move(SearchJob *job)
{
    const GoParams *order = &job->order;

    if (!job->settings->own_book || !job->settings->book || order->infinite || order->limits.mate ||
        order->search_moves.count > 0)
        return NO_MOVE;
    return book_pick(job->settings->book, game_position(job->game), &job->random);
}

static SearchReport search(SearchJob *job)
{
    const UciSettings *settings = job->settings;
    Move from_book = book_move(job);

    if (from_book != NO_MOVE) {
        output_line(&settings->output, "info string book move");
        return (SearchReport){.best_move = from_book};
    }

    SearchRequest request = search_request_for(job->game, job->order.limits);

    request.limits.overhead_ms = settings->overhead_ms;
    request.limits.will_ponder = settings->may_ponder;
    request.lines = settings->lines;
    request.search_moves = &job->order.search_moves;
    request.signals = &job->signals;
    request.observer = (SearchObserver){on_report, on_root_move, job};
    if (settings->limits_strength)
        return level_search(settings->searcher, &request, settings->elo, &job->random);
    request.tablebase_pieces = settings->tablebase_pieces;
    return searcher_run(settings->searcher, &request);
}

/* The protocol allows no bestmove while pondering or analysing, even with nothing left to search.
 */
static void wait_for_leave_to_answer(SearchJob *job)
{
    pthread_mutex_lock(&job->lock);
    while (!job->signals.stop && (job->order.infinite || job->signals.pondering))
        pthread_cond_wait(&job->signalled, &job->lock);
    pthread_mutex_unlock(&job->lock);
}

static void count_leaves(SearchJob *job)
{
    const UciOutput *output = &job->settings->output;
    PerftResult result;
    Error error;

    if (!perft_divide(&result, game_position(job->game), job->order.perft_depth,
                      (PerftSettings){.stop = &job->signals.stop}, &error)) {
        output_line(output, "info string %s", error.message);
        return;
    }
    for (int i = 0; i < result.moves.count; i++)
        output_line(output, "%s: %" PRIu64,
                    coordinates_format(result.moves.moves[i], output->chess960).text,
                    result.leaves_after[i]);
    output_line(output, "\nNodes searched: %" PRIu64, result.leaves);
}

static void *run(void *argument)
{
    SearchJob *job = argument;

    if (job->order.is_perft) {
        count_leaves(job);
    } else {
        SearchReport report = job->game ? search(job) : (SearchReport){.best_move = NO_MOVE};

        wait_for_leave_to_answer(job);
        output_best_move(&job->settings->output, &report);
    }
    return NULL;
}

bool job_start(SearchJob *job, const UciSettings *settings, const Game *game, const GoParams *order,
               Error *error)
{
    job->settings = settings;
    job->game = game;
    job->order = *order;
    job->signals.stop = false;
    job->signals.pondering = order->ponder;
    job->is_running = thread_start(&job->thread, run, job);
    if (job->is_running)
        return true;

    /* A client would wait for ever, so it gets what one ply on this thread can find. */
    job->signals.stop = true;
    run(job);
    return error_set(error, "the system has no thread left to search with");
}

static void set_signal(SearchJob *job, atomic_bool *signal, bool value)
{
    pthread_mutex_lock(&job->lock);
    *signal = value;
    pthread_cond_signal(&job->signalled);
    pthread_mutex_unlock(&job->lock);
}

void job_stop(SearchJob *job)
{
    set_signal(job, &job->signals.stop, true);
}

void job_ponderhit(SearchJob *job)
{
    if (job->signals.pondering && !job->order.infinite && !limits_are_bounded(&job->order.limits))
        job_stop(job);
    set_signal(job, &job->signals.pondering, false);
}

void job_finish(SearchJob *job)
{
    if (!job->is_running)
        return;
    if (!job->order.is_perft && (job->order.infinite || job->signals.pondering))
        job_stop(job);
    pthread_join(job->thread, NULL);
    job->is_running = false;
}
