#include "search/searcher.h"

#include <string.h>

#include "board/base/clock.h"
#include "board/base/memory.h"
#include "board/base/thread.h"
#include "board/movegen.h"
#include "eval/network_file.h"
#include "search/root.h"
#include "search/syzygy/tablebase.h"

struct Searcher {
    TranspositionTable table;
    const Network *network;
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
    if (!searcher_set_hash(searcher, hash_mb, error) || !searcher_set_threads(searcher, 1, error)) {
        searcher_destroy(searcher);
        return NULL;
    }
    return searcher;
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
    keep_workers(searcher, 0);
    tt_release(&searcher->table);
    free(searcher);
}

bool searcher_set_hash(Searcher *searcher, int megabytes, Error *error)
{
    return tt_resize(&searcher->table, megabytes, error);
}

bool searcher_set_threads(Searcher *searcher, int count, Error *error)
{
    int count_before = searcher->worker_count;

    while (searcher->worker_count < count) {
        Worker *worker = memory_allocate_aligned(sizeof *worker);

        if (!worker) {
            keep_workers(searcher, count_before);
            return error_set(error, "there is no room for %d threads", count);
        }
        searcher->workers[searcher->worker_count++] = worker;
    }
    keep_workers(searcher, count);
    return true;
}

void searcher_set_network(Searcher *searcher, const Network *network)
{
    searcher->network = network;
    for (int i = 0; i < searcher->worker_count; i++)
        evaluator_forget(&searcher->workers[i]->evaluator);
    searcher_clear(searcher); /* The table holds the old network's evaluations. */
}

void searcher_clear(Searcher *searcher)
{
    tt_clear(&searcher->table);
    for (int i = 0; i < searcher->worker_count; i++) {
        memset(&searcher->workers[i]->history, 0, sizeof(History));
        memset(&searcher->workers[i]->corrections, 0, sizeof(CorrectionHistory));
    }
}

/* Lazy SMP: every thread searches the same root, and they help each other through the table. */
static void run_worker(void *context, int index)
{
    SharedSearch *search = context;

    if (!search->finished)
        iterative_deepening(search->workers[index]);
    if (index == 0)
        search->finished = true;
}

/* Whether any position since the last capture or pawn move has occurred twice. */
static bool game_has_repeated(const SearchRequest *request)
{
    int reach =
        int_min(int_min(request->position->halfmove_clock, request->earlier_count), GAME_KEYS);

    for (int i = request->earlier_count - reach; i < request->earlier_count; i++) {
        for (int j = i + 1; j <= request->earlier_count; j++) {
            if (request->earlier[i].key ==
                (j < request->earlier_count ? &request->earlier[j] : request->position)->key)
                return true;
        }
    }
    return false;
}

/* Once the root's moves all keep the result, the tree is left to look for the mate. */
static void consult_tablebases(SharedSearch *search)
{
    const SearchRequest *request = search->request;
    int moves = search->root_moves.count;

    search->tablebase_pieces =
        request->tablebase_pieces ? int_min(request->tablebase_pieces, tablebase_largest()) : 0;
    search->tablebase_score = NO_SCORE;
    if (request->lines <= 1 &&
        bitboard_count(occupied_squares(request->position)) <= search->tablebase_pieces)
        search->tablebase_score = tablebase_filter_root(
            request->position, game_has_repeated(request), &search->root_moves);
    if (search->tablebase_score != NO_SCORE) {
        search->tablebase_pieces = 0;
        search->tablebase_hits = moves;
    }
}

SearchReport searcher_run(Searcher *searcher, const SearchRequest *request)
{
    SharedSearch search = {.request = request,
                           .network = searcher->network,
                           .table = &searcher->table,
                           .workers = searcher->workers,
                           .worker_count = searcher->worker_count,
                           .time_manager = time_manager_for(&request->limits),
                           .started_at_us = clock_now_us()};

    if (request->search_moves && request->search_moves->count > 0)
        search.root_moves = *request->search_moves;
    else
        movegen_all(request->position, &search.root_moves);
    consult_tablebases(&search);
    search.restricts_root_moves = search.root_moves.count < movegen_count(request->position);
    search.line_count = int_min(int_clamp(request->lines, 1, MAX_LINES), search.root_moves.count);

    tt_new_search(&searcher->table);
    for (int i = 0; i < search.worker_count; i++)
        worker_begin(search.workers[i], &search, i == 0);
    thread_run_all(search.worker_count, run_worker, &search);
    return root_report(search.workers[0]);
}
