#include "engine/analysis/analysis_options.h"

#include <inttypes.h>

enum { DEFAULT_NODES = 200000 };

static void show_progress(void *context, const char *stage, int done, int total)
{
    AnalysisOptions *options = context;

    if (options->game_number)
        progress_show(&options->progress, "game %" PRId64 ": %s %d of %d", options->game_number,
                      stage, done + 1, total);
    else
        progress_show(&options->progress, "%s %d of %d", stage, done + 1, total);
}

void analysis_options_finish(AnalysisOptions *options, const CommandCall *call)
{
    AnalysisPool *pool = &options->pool;

    if (pool->limits.nodes && pool->limits.movetime_ms)
        command_usage_error(call, "give --nodes or --movetime, not both");
    if (!limits_are_bounded(&pool->limits))
        pool->limits.nodes = DEFAULT_NODES;
    pool->threads = int_max(pool->threads, 1);
    pool->on_progress = show_progress;
    pool->context = options;
}
