#include "engine/analysis/analysts.h"

#include <string.h>

#include "board/base/interrupt.h"
#include "board/base/progress.h"

enum { DEFAULT_NODES = 200000, NODES_PER_HASH_MB = 50000, LARGEST_HASH_MB = 128 };
enum { NODES_PER_MS = 1000 };

void analysts_settle_options(Analysts *analysts, const Call *call)
{
    if (analysts->limits.nodes && analysts->limits.movetime_ms)
        command_usage_error(call, "give --nodes or --movetime, not both");
    if (!limits_are_bounded(&analysts->limits))
        analysts->limits.nodes = DEFAULT_NODES;
    analysts->threads = int_max(analysts->threads, 1);
}

int64_t analysts_nodes_in(const Limits *limits)
{
    return int64_max(limits->nodes, limits->movetime_ms * NODES_PER_MS);
}

/* The table is cleared before each search, so a short search must have a small one. */
bool analysts_prepare(Analysts *analysts, Error *error)
{
    int hash_mb = (int)int64_min(1 + analysts_nodes_in(&analysts->limits) / NODES_PER_HASH_MB,
                                 LARGEST_HASH_MB);

    for (int i = 0; i < analysts->threads; i++) {
        analysts->searchers[i] = searcher_create(hash_mb, error);
        if (!analysts->searchers[i])
            return false;
    }
    return true;
}

void analysts_release(Analysts *analysts)
{
    for (int i = 0; i < analysts->threads; i++) {
        searcher_destroy(analysts->searchers[i]);
        analysts->searchers[i] = NULL;
    }
}

typedef struct Batch {
    const Analysts *analysts;
    const char *label;
    int count;
    AnalystTask *task;
    void *context;
    atomic_int next;
} Batch;

static void work(void *context, int thread)
{
    Batch *batch = context;
    Analyst analyst = {batch->analysts->searchers[thread], batch->analysts->limits};
    Progress progress = {0};

    for (int index; !interrupt_requested() && (index = batch->next++) < batch->count;) {
        if (thread == 0)
            progress_show(&progress, "%s %d of %d", batch->label, index + 1, batch->count);
        batch->task(&analyst, batch->context, index);
    }
    progress_clear(&progress);
}

void analysts_run(const Analysts *analysts, const char *label, int count, AnalystTask *task,
                  void *context)
{
    Batch batch = {analysts, label, count, task, context, 0};

    thread_run_all(int_clamp(count, 1, analysts->threads), work, &batch);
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

Appraisal analyst_appraise(const Analyst *analyst, const Position *position, int earlier_count)
{
    SearchSignals signals = {0};
    SearchRequest request = {.position = position,
                             .earlier = position - earlier_count,
                             .earlier_count = earlier_count,
                             .limits = analyst->limits,
                             .signals = &signals,
                             .observer = {.on_report = stop_if_interrupted, .context = &signals}};

    searcher_clear(analyst->searcher);

    SearchReport report = searcher_run(analyst->searcher, &request);
    Appraisal appraisal = {.done = !interrupt_requested(),
                           .evaluation = evaluation_of(&report, position->side)};

    if (report.line_count > 0) {
        appraisal.length = int_min(report.lines[0].length, MAX_SHOWN_PLIES);
        memcpy(appraisal.line, report.lines[0].moves, (size_t)appraisal.length * sizeof(Move));
    }
    return appraisal;
}
