/* The replay window: examples drawn at random from the most recent games on disk. */
#pragma once

#include "board/base/thread_pool.h"
#include "engine/learn/recipe.h"
#include "engine/learn/shards.h"
#include "eval/train/example.h"

typedef struct ReplayWindow {
    const char *folder;
    const Shards *shards;
    const Recipe *recipe;
    int64_t positions;       /* How many of the newest it spans. */
    int64_t total_positions; /* That the loop has learnt from, to judge a shard's network by. */
} ReplayWindow;

/*
 * How often a shard's positions are drawn, against those that the loop makes now. Deeper searches
 * count for more, and networks that had learnt less count for less.
 */
double replay_window_weight(const ReplayWindow *window, const Shard *shard);

/*
 * Fills `out` with the examples of runs of games, and returns their number, which is below `count`
 * only if the files give no more.
 */
size_t replay_window_draw(const ReplayWindow *window, Example *out, size_t count, uint64_t seed,
                          ThreadPool *pool);
