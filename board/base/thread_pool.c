#include "board/base/thread_pool.h"

#include <stdatomic.h>
#include <stdlib.h>

#include "board/base/clock.h"
#include "board/base/cpu.h"

/* Waking a sleeping thread takes about as long, so a short wait is better spent looking. */
enum { SPIN_US = 100 };

typedef struct Member {
    ThreadPool *pool;
    pthread_t thread;
    int index;
} Member;

/* A count that only rises, and that threads can wait for. */
typedef struct Counter {
    _Atomic int64_t value;
    pthread_cond_t risen;
} Counter;

struct ThreadPool {
    pthread_mutex_t lock;
    Counter jobs_given, parts_done;
    void (*work)(void *context, int index); /* NULL ends the threads. */
    void *context;
    int size, spin_us;
    Member members[MAX_THREADS];
};

static void raise_counter(ThreadPool *pool, Counter *counter)
{
    pthread_mutex_lock(&pool->lock);
    counter->value++;
    pthread_cond_broadcast(&counter->risen);
    pthread_mutex_unlock(&pool->lock);
}

static void wait_for(ThreadPool *pool, Counter *counter, int64_t value)
{
    for (int64_t until_us = clock_now_us() + pool->spin_us; clock_now_us() < until_us;) {
        if (counter->value >= value)
            return;
    }
    pthread_mutex_lock(&pool->lock);
    while (counter->value < value)
        pthread_cond_wait(&counter->risen, &pool->lock);
    pthread_mutex_unlock(&pool->lock);
}

static void *serve(void *argument)
{
    const Member *member = argument;
    ThreadPool *pool = member->pool;

    for (int64_t job = 1;; job++) {
        wait_for(pool, &pool->jobs_given, job);
        if (!pool->work)
            return NULL;
        pool->work(pool->context, member->index);
        raise_counter(pool, &pool->parts_done);
    }
}

ThreadPool *thread_pool_create(int size, Error *error)
{
    ThreadPool *pool = calloc(1, sizeof *pool);

    if (!pool) {
        error_set(error, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->jobs_given.risen, NULL);
    pthread_cond_init(&pool->parts_done.risen, NULL);
    pool->spin_us = size > 1 && size <= cpu_count() ? SPIN_US : 0;
    for (pool->size = 1; pool->size < size; pool->size++) {
        Member *member = &pool->members[pool->size];

        *member = (Member){.pool = pool, .index = pool->size};
        if (!thread_start(&member->thread, serve, member)) {
            thread_pool_destroy(pool);
            error_set(error, "there is no room for %d threads", size);
            return NULL;
        }
    }
    return pool;
}

void thread_pool_destroy(ThreadPool *pool)
{
    if (!pool)
        return;
    pool->work = NULL;
    raise_counter(pool, &pool->jobs_given);
    for (int i = 1; i < pool->size; i++)
        pthread_join(pool->members[i].thread, NULL);
    pthread_cond_destroy(&pool->jobs_given.risen);
    pthread_cond_destroy(&pool->parts_done.risen);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

int thread_pool_size(const ThreadPool *pool)
{
    return pool->size;
}

void thread_pool_run(ThreadPool *pool, void (*work)(void *context, int index), void *context)
{
    if (pool->size == 1) {
        work(context, 0);
        return;
    }
    pool->work = work;
    pool->context = context;
    raise_counter(pool, &pool->jobs_given);
    work(context, 0);
    wait_for(pool, &pool->parts_done, pool->jobs_given.value * (pool->size - 1));
}

void thread_run_all(int count, void (*work)(void *context, int index), void *context)
{
    ThreadPool *pool = count > 1 ? thread_pool_create(count, NULL) : NULL;

    if (pool)
        thread_pool_run(pool, work, context);
    for (int i = 0; !pool && i < count; i++)
        work(context, i);
    thread_pool_destroy(pool);
}
