/* Self-play on many threads, into one sample file. */
#pragma once

#include "board/base/thread_pool.h"
#include "engine/selfplay/training_game.h"
#include "eval/network.h"

#define DEFAULT_GAME_MIX ((GameMix){.chess960_percent = 10, .ending_percent = 15})

typedef struct Selfplay {
    const Network *network; /* NULL for the classical evaluation. */
    int64_t nodes;
    GameMix mix;
    uint64_t seed; /* The one that the log was opened with. */

    /* No game begins once the log has so many games or plies, or at that clock_now_ms(). */
    int64_t games, plies, deadline_ms;

    /* Called after each game, by one thread at a time. May be NULL. */
    void (*on_game)(void *context, const SampleLog *log);
    void *context;
} Selfplay;

/* Returns at a limit or at Ctrl-C. */
bool selfplay_run(const Selfplay *selfplay, SampleLog *log, ThreadPool *pool, Error *error);

/* Opens the Syzygy tables that label endings, unless `path` is NULL. Finding none is an error. */
bool selfplay_open_tablebases(const char *path, Error *error);
