/* Lasting threads that run one job after another, for work that is too short to start them for. */
#pragma once

#include "board/base/error.h"
#include "board/base/thread.h"

typedef struct ThreadPool ThreadPool;

/* `size` counts the caller's thread, and is at most MAX_THREADS. */
ThreadPool *thread_pool_create(int size, Error *error);
void thread_pool_destroy(ThreadPool *pool);

int thread_pool_size(const ThreadPool *pool);

/*
 * Calls work(context, index) for every index below the pool's size, each on its own thread, and
 * waits for them all. Index 0 runs on the caller's thread. One caller at a time.
 */
void thread_pool_run(ThreadPool *pool, void (*work)(void *context, int index), void *context);

/*
 * The same on a pool of `count` threads that lasts for this one job. If the system cannot give so
 * many, the indices run one after another on the caller's thread.
 */
void thread_run_all(int count, void (*work)(void *context, int index), void *context);
