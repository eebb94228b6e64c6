#include "engine/analysis/analysis_pool.h"

#include <string.h>

#include "board/base/interrupt.h"
#include "board/movegen.h"
#include "eval/network_file.h"

enum { NODES_PER_HASH_MB = 50000, LARGEST_HASH_MB = 128, NODES_PER_MS = 1000 };
enum { LEAST_NODES = 2000, LINE_END_SPEEDUP = 8 };

/* Roughly, if the limit is a time. */
static int64_t nodes_in(const Limits *limits)
{
    return int64_max(limits->nodes, limits->movetime_ms * NODES_PER_MS);
}

/* The table is cleared before each search, so a short search must have a small one. */
bool analysis_pool_prepare(AnalysisPool *pool, Error *error)
{
    int hash_mb = (int)int64_min(1 + nodes_in(&pool->limits) / NODES_PER_HASH_MB, LARGEST_HASH_MB);

    for (int i = 0; i < pool->threads; i++) {
        pool->searchers[i] = searcher_create(hash_mb, error);
        if (!pool->searchers[i])
            return false;
    }
    return pawn_scale_measure(&pool->network_scale, network_embedded(), error) &&
           pawn_scale_measure(&pool->classical_scale, NULL, error);
}

void analysis_pool_release(AnalysisPool *pool)
{
    for (int i = 0; i < pool->threads; i++) {
        searcher_destroy(pool->searchers[i]);
        pool->searchers[i] = NULL;
    }
}

bool analysis_pool_is_stopped(const AnalysisPool *pool)
{
    return pool->signals.stop || interrupt_requested();
}

typedef struct TaskBatch {
    AnalysisPool *pool;
    const char *stage;
    int count;
    AnalysisTask *task;
    void *context;
    atomic_int next;
} TaskBatch;

static void work(void *context, int thread)
{
    TaskBatch *batch = context;
    AnalysisPool *pool = batch->pool;
    Analyzer analyzer = {pool, pool->searchers[thread], pool->limits};

    for (int index; !analysis_pool_is_stopped(pool) && (index = batch->next++) < batch->count;) {
        if (thread == 0 && pool->on_progress)
            pool->on_progress(pool->context, batch->stage, index, batch->count);
        batch->task(&analyzer, batch->context, index);
    }
}

void analysis_pool_run(AnalysisPool *pool, const char *stage, int count, AnalysisTask *task,
                       void *context)
{
    TaskBatch batch = {pool, stage, count, task, context, 0};

    thread_run_all(int_clamp(count, 1, pool->threads), work, &batch);
}

Analyzer analyzer_faster(const Analyzer *analyzer, int times)
{
    int64_t nodes = int64_max(nodes_in(&analyzer->limits) / times, LEAST_NODES);

    return (Analyzer){analyzer->pool, analyzer->searcher, {.nodes = nodes}};
}

static void stop_if_interrupted(void *context, const SearchReport *report)
{
    SearchSignals *signals = context;

    (void)report;
    if (interrupt_requested())
        signals->stop = true;
}

static Evaluation evaluation_of(const AnalysisPool *pool, Score score, const Position *position)
{
    const PawnScale *scale =
        geometry_is_standard(position->geometry) ? &pool->network_scale : &pool->classical_scale;
    int sign = position->side == WHITE ? 1 : -1;

    if (!score_is_mate(score))
        return evaluation_of_centipawns(sign * pawn_scale_centipawns(scale, score));
    return (Evaluation){.is_mate = true,
                        .value = sign * score_mate_moves(score),
                        .chances = sign * score > 0 ? 100 : 0};
}

static Analysis search_among(const Analyzer *analyzer, const Position *position, int earlier_count,
                             const MoveList *moves)
{
    SearchSignals *signals = &analyzer->pool->signals;
    SearchRequest request = {.position = position,
                             .earlier = position - earlier_count,
                             .earlier_count = earlier_count,
                             .limits = analyzer->limits,
                             .search_moves = moves,
                             .signals = signals,
                             .observer = {.on_report = stop_if_interrupted, .context = signals}};

    searcher_clear(analyzer->searcher);

    SearchReport report = searcher_run(analyzer->searcher, &request);
    Analysis analysis = {.done = !analysis_pool_is_stopped(analyzer->pool),
                         .evaluation = evaluation_of(analyzer->pool, report.score, position)};

    if (report.line_count > 0) {
        analysis.length = int_min(report.lines[0].length, MAX_SHOWN_PLIES);
        memcpy(analysis.line, report.lines[0].moves, (size_t)analysis.length * sizeof(Move));
    }
    return analysis;
}

Analysis analyzer_search(const Analyzer *analyzer, const Position *position, int earlier_count)
{
    return search_among(analyzer, position, earlier_count, NULL);
}

Analysis analyzer_search_others(const Analyzer *analyzer, const Position *position,
                                int earlier_count, Move excluded)
{
    MoveList moves;

    movegen_all(position, &moves);
    for (int i = 0; i < moves.count; i++) {
        if (moves.moves[i] == excluded)
            moves.moves[i] = moves.moves[--moves.count];
    }
    return search_among(analyzer, position, earlier_count, &moves);
}

Analysis analyzer_search_after(const Analyzer *analyzer, const Position *position,
                               int earlier_count, Move move)
{
    Position history[FIFTY_MOVE_PLIES + 1]; /* As much as can repeat. */
    int count = int_min(earlier_count + 1, FIFTY_MOVE_PLIES);

    memcpy(history, position + 1 - count, (size_t)count * sizeof *history);
    position_make(&history[count], position, move);
    return analyzer_search(analyzer, &history[count], count);
}

void analyzer_complete_line(const Analyzer *analyzer, const Position *position, Analysis *analysis)
{
    Analyzer fast = analyzer_faster(analyzer, LINE_END_SPEEDUP);
    Position line[MAX_SHOWN_PLIES + 1] = {*position};

    for (int ply = 0; ply < MAX_SHOWN_PLIES && !position_lacks_mating_material(&line[ply]); ply++) {
        if (ply == analysis->length) {
            Analysis rest = analyzer_search(&fast, &line[ply], ply);

            if (!rest.done || rest.length == 0)
                return;
            for (int i = 0; i < rest.length && analysis->length < MAX_SHOWN_PLIES; i++)
                analysis->line[analysis->length++] = rest.line[i];
        }
        position_make(&line[ply + 1], &line[ply], analysis->line[ply]);
    }
}
