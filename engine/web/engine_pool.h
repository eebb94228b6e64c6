/* A fixed number of threads that find the engine's moves, first come first served. */
#pragma once

#include <sys/queue.h>

#include "engine/play/player.h"

enum { MAX_THINKING_MS = 3000 };

typedef struct Search {
    void *owner;
    SearchSignals signals; /* The owner may set `stop` at any time. */
    bool decided;          /* Read these two only once it has been collected. */
    Decision decision;

    /* The pool's own. */
    Game *game;
    int level;
    STAILQ_ENTRY(Search) link;
} Search;

typedef struct EnginePool EnginePool;

EnginePool *engine_pool_create(int threads, Error *error);

/* Stops and destroys every search that has not been collected. */
void engine_pool_destroy(EnginePool *pool);

/* Copies the game, whose clock must run on clock_now_ms(). NULL if there is no memory. */
Search *engine_pool_submit(EnginePool *pool, const Game *game, int level, void *owner);

/* Is readable while a search waits to be collected. */
int engine_pool_descriptor(const EnginePool *pool);

/* A finished search for the caller to destroy, or NULL. */
Search *engine_pool_collect(EnginePool *pool);
void search_destroy(Search *search);
