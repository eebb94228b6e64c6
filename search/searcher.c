#include "search/searcher.h"

#include <string.h>

#include "board/base/clock.h"
#include "board/base/cpu.h"
#include "board/base/memory.h"
#include "board/base/thread_pool.h"
#include "eval/network_file.h"
#include "eval/policy_file.h"
#include "search/root.h"

enum { THREADS_PER_PROCESSOR = 2 };

struct Searcher {
    ThreadPool *pool;
    TranspositionTable tt;
    const Network *network;
    const Policy *policy;
    Worker *workers[MAX_THREADS];
    int worker_count;
};

Searcher *searcher_create(int hash_mb, Error *error)
{
    Searcher *searcher = calloc(1, sizeof *searcher);

    if (!searcher) {
        error_set(error, "out of memory");
        return NULL;
    }
    searcher->network = network_embedded();
    searcher->policy = policy_embedded(error);
    if (!searcher->policy || !searcher_set_threads(searcher, 1, error) ||
        !searcher_set_hash(searcher, hash_mb, error)) {
        searcher_destroy(searcher);
        return NULL;
    }
    return searcher;
}

static void forget_last_scores(Worker *worker)
{
    worker->last_scores[WHITE] = worker->last_scores[BLACK] = NO_SCORE;
}

static void keep_workers(Searcher *searcher, int count)
{
    while (searcher->worker_count > count)
        memory_free_aligned(searcher->workers[--searcher->worker_count]);
}

void searcher_destroy(Searcher *searcher)
{
    if (!searcher)
        return;
    thread_pool_destroy(searcher->pool);
    keep_workers(searcher, 0);
    tt_release(&searcher->tt);
    free(searcher);
}

bool searcher_set_hash(Searcher *searcher, int megabytes, Error *error)
{
    return tt_resize(&searcher->tt, megabytes, searcher->pool, error);
}

bool searcher_set_threads(Searcher *searcher, int count, Error *error)
{
    int count_before = searcher->worker_count;

    /* More would only take turns, and leave the one that keeps the clock waiting for its own. */
    count = int_min(count, THREADS_PER_PROCESSOR * cpu_count());
    while (searcher->worker_count < count &&
           (searcher->workers[searcher->worker_count] = memory_allocate_aligned(sizeof(Worker))))
        forget_last_scores(searcher->workers[searcher->worker_count++]);

    ThreadPool *pool = searcher->worker_count >= count ? thread_pool_create(count, NULL) : NULL;

    keep_workers(searcher, pool ? count : count_before);
    if (!pool)
        return error_set(error, "there is no room for %d threads", count);
    thread_pool_destroy(searcher->pool);
    searcher->pool = pool;
    return true;
}

void searcher_set_network(Searcher *searcher, const Network *network)
{
    searcher->network = network;
    for (int i = 0; i < searcher->worker_count; i++)
        evaluator_forget(&searcher->workers[i]->evaluator);
    searcher_clear(searcher); /* The table holds the old network's evaluations. */
}

static void clear_histories(void *context, int index)
{
    Worker *worker = ((Searcher *)context)->workers[index];

    memset(&worker->history, 0, sizeof worker->history);
    memset(&worker->corrections, 0, sizeof worker->corrections);
    forget_last_scores(worker);
}

void searcher_clear(Searcher *searcher)
{
    tt_clear(&searcher->tt, searcher->pool);
    thread_pool_run(searcher->pool, clear_histories, searcher);
}

/* Lazy SMP: every thread searches the same root, and they help each other through the table. */
static void run_worker(void *context, int index)
{
    SharedSearch *search = context;

    if (index == 0 || !search->finished) {
        worker_begin(search->workers[index], search, index == 0);
        iterative_deepening(search->workers[index]);
    }
    if (index == 0)
        search->finished = true;
}

SearchReport searcher_run(Searcher *searcher, const SearchRequest *request)
{
    SharedSearch search;

    search.request = request;
    search.network = searcher->network;
    search.policy = geometry_is_standard(request->position->geometry) ? searcher->policy : NULL;
    search.tt = &searcher->tt;
    search.workers = searcher->workers;
    search.worker_count = searcher->worker_count;
    search.time_manager = time_manager_for(&request->limits);
    search.started_at_us = request->asked_at_us ? request->asked_at_us : clock_now_us();
    root_moves_find(&search.root_moves, request);
    search.line_count = int_min(int_clamp(request->lines, 1, MAX_LINES), search.root_moves.count);

    /* Once the root's ranks ensure the result, the tree is left to look for the mate. */
    search.probe_limit =
        search.root_moves.tablebases_ensure_progress || !request->tablebases.probe_limit
            ? 0
            : int_min(request->tablebases.probe_limit, tablebase_largest());
    atomic_init(&search.tablebase_hits,
                search.root_moves.tablebases_ranked ? search.root_moves.count : 0);
    atomic_init(&search.finished, false);

    tt_new_search(&searcher->tt);
    for (int i = 0; i < search.worker_count; i++)
        atomic_store_explicit(&search.workers[i]->nodes, 0, memory_order_relaxed);
    thread_pool_run(searcher->pool, run_worker, &search);
    return root_report(search.workers[0]);
}
