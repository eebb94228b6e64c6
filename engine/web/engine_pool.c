#include "engine/web/engine_pool.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/random.h"
#include "board/base/thread.h"
#include "engine/play/factory.h"

typedef STAILQ_HEAD(SearchQueue, Search) SearchQueue;

struct EnginePool {
    pthread_t threads[MAX_THREADS];
    int thread_count;
    int finished_count; /* An eventfd that counts `finished`. */

    pthread_mutex_t lock; /* Guards the rest. */
    pthread_cond_t has_work;
    SearchQueue waiting, running, finished;
    bool closing;
};

/* The player lasts for one move, so memory is bounded by the threads and not by the games. */
static void think(Search *search)
{
    char spec[24];

    snprintf(spec, sizeof spec, "level:%d", search->level);

    Player *player =
        player_create(spec, (PlayerSettings){.limits.movetime_ms = MAX_THINKING_MS}, NULL);

    if (!player)
        return;
    player_new_game(player, (uint64_t)random_fresh_seed());
    search->decided = player_decide(player, &(Turn){search->game, clock_now_ms(), &search->signals},
                                    &search->decision, NULL);
    player_destroy(player);
}

static void move_between(SearchQueue *from, SearchQueue *to, Search *search)
{
    STAILQ_REMOVE(from, search, Search, link);
    STAILQ_INSERT_TAIL(to, search, link);
}

static void *work(void *context)
{
    EnginePool *pool = context;

    pthread_mutex_lock(&pool->lock);
    while (!pool->closing) {
        Search *search = STAILQ_FIRST(&pool->waiting);

        if (!search) {
            pthread_cond_wait(&pool->has_work, &pool->lock);
            continue;
        }
        move_between(&pool->waiting, &pool->running, search);
        pthread_mutex_unlock(&pool->lock);
        if (!search->signals.stop)
            think(search);
        pthread_mutex_lock(&pool->lock);
        move_between(&pool->running, &pool->finished, search);
        eventfd_write(pool->finished_count, 1);
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

EnginePool *engine_pool_create(int threads, Error *error)
{
    EnginePool *pool = calloc(1, sizeof *pool);

    if (!pool) {
        error_set(error, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->has_work, NULL);
    STAILQ_INIT(&pool->waiting);
    STAILQ_INIT(&pool->running);
    STAILQ_INIT(&pool->finished);
    pool->finished_count = eventfd(0, EFD_SEMAPHORE | EFD_NONBLOCK | EFD_CLOEXEC);
    while (pool->finished_count >= 0 && pool->thread_count < threads &&
           thread_start(&pool->threads[pool->thread_count], work, pool))
        pool->thread_count++;
    if (pool->thread_count == threads)
        return pool;
    error_set(error, "%d engine threads could not be started", threads);
    engine_pool_destroy(pool);
    return NULL;
}

void search_destroy(Search *search)
{
    game_destroy(search->game);
    free(search);
}

void engine_pool_destroy(EnginePool *pool)
{
    if (!pool)
        return;
    pthread_mutex_lock(&pool->lock);
    pool->closing = true;
    for (Search *search = STAILQ_FIRST(&pool->running); search; search = STAILQ_NEXT(search, link))
        search->signals.stop = true;
    pthread_cond_broadcast(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    for (int i = 0; i < pool->thread_count; i++)
        pthread_join(pool->threads[i], NULL);

    STAILQ_CONCAT(&pool->finished, &pool->waiting);
    for (Search *search = STAILQ_FIRST(&pool->finished), *next; search; search = next) {
        next = STAILQ_NEXT(search, link);
        search_destroy(search);
    }
    close(pool->finished_count);
    pthread_cond_destroy(&pool->has_work);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

Search *engine_pool_submit(EnginePool *pool, const Game *game, int level, void *owner)
{
    Search *search = calloc(1, sizeof *search);

    if (!search || !(search->game = game_copy(game))) {
        free(search);
        return NULL;
    }
    search->owner = owner;
    search->level = level;
    pthread_mutex_lock(&pool->lock);
    STAILQ_INSERT_TAIL(&pool->waiting, search, link);
    pthread_cond_signal(&pool->has_work);
    pthread_mutex_unlock(&pool->lock);
    return search;
}

int engine_pool_descriptor(const EnginePool *pool)
{
    return pool->finished_count;
}

Search *engine_pool_collect(EnginePool *pool)
{
    eventfd_t one;

    pthread_mutex_lock(&pool->lock);

    Search *search = STAILQ_FIRST(&pool->finished);

    if (search) {
        STAILQ_REMOVE_HEAD(&pool->finished, link);
        eventfd_read(pool->finished_count, &one);
    }
    pthread_mutex_unlock(&pool->lock);
    return search;
}
