#include "engine/analysis/analysis_pool.h"

#include <string.h>

#include "board/base/interrupt.h"
#include "board/base/progress.h"

enum { DEFAULT_NODES = 200000, NODES_PER_HASH_MB = 50000, LARGEST_HASH_MB = 128 };
enum { NODES_PER_MS = 1000 };

void analysis_pool_settle_options(AnalysisPool *pool, const Call *call)
{
    if (pool->limits.nodes && pool->limits.movetime_ms)
        command_usage_error(call, "give --nodes or --movetime, not both");
    if (!limits_are_bounded(&pool->limits))
        pool->limits.nodes = DEFAULT_NODES;
    pool->threads = int_max(pool->threads, 1);
}

int64_t analysis_pool_nodes_in(const Limits *limits)
{
    return int64_max(limits->nodes, limits->movetime_ms * NODES_PER_MS);
}

/* The table is cleared before each search, so a short search must have a small one. */
bool analysis_pool_prepare(AnalysisPool *pool, Error *error)
{
    int hash_mb = (int)int64_min(1 + analysis_pool_nodes_in(&pool->limits) / NODES_PER_HASH_MB,
                                 LARGEST_HASH_MB);

    for (int i = 0; i < pool->threads; i++) {
        pool->searchers[i] = searcher_create(hash_mb, error);
        if (!pool->searchers[i])
            return false;
    }
    return true;
}

void analysis_pool_release(AnalysisPool *pool)
{
    for (int i = 0; i < pool->threads; i++) {
        searcher_destroy(pool->searchers[i]);
        pool->searchers[i] = NULL;
    }
}

typedef struct TaskBatch {
    const AnalysisPool *pool;
    const char *label;
    int count;
    AnalysisTask *task;
    void *context;
    atomic_int next;
} TaskBatch;

static void work(void *context, int thread)
{
    TaskBatch *batch = context;
    Analyzer analyzer = {batch->pool->searchers[thread], batch->pool->limits};
    Progress progress = {0};

    for (int index; !interrupt_requested() && (index = batch->next++) < batch->count;) {
        if (thread == 0)
            progress_show(&progress, "%s %d of %d", batch->label, index + 1, batch->count);
        batch->task(&analyzer, batch->context, index);
    }
    progress_clear(&progress);
}

void analysis_pool_run(const AnalysisPool *pool, const char *label, int count, AnalysisTask *task,
                       void *context)
{
    TaskBatch batch = {pool, label, count, task, context, 0};

    thread_run_all(int_clamp(count, 1, pool->threads), work, &batch);
}

static void stop_if_interrupted(void *context, const SearchReport *report)
{
    SearchSignals *signals = context;

    (void)report;
    if (interrupt_requested())
        signals->stop = true;
}

static Evaluation evaluation_of(const SearchReport *report, Color mover)
{
    int sign = mover == WHITE ? 1 : -1;

    if (!score_is_mate(report->score))
        return evaluation_of_centipawns(sign * wdl_centipawns(report->wdl_model, report->score));
    return (Evaluation){.is_mate = true,
                        .value = sign * score_mate_moves(report->score),
                        .chances = sign * report->score > 0 ? 100 : 0};
}

Analysis analyzer_search(const Analyzer *analyzer, const Position *position, int earlier_count)
{
    SearchSignals signals = {0};
    SearchRequest request = {.position = position,
                             .earlier = position - earlier_count,
                             .earlier_count = earlier_count,
                             .limits = analyzer->limits,
                             .signals = &signals,
                             .observer = {.on_report = stop_if_interrupted, .context = &signals}};

    searcher_clear(analyzer->searcher);

    SearchReport report = searcher_run(analyzer->searcher, &request);
    Analysis analysis = {.done = !interrupt_requested(),
                         .evaluation = evaluation_of(&report, position->side)};

    if (report.line_count > 0) {
        analysis.length = int_min(report.lines[0].length, MAX_SHOWN_PLIES);
        memcpy(analysis.line, report.lines[0].moves, (size_t)analysis.length * sizeof(Move));
    }
    return analysis;
}
