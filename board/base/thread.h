/* Threads with a stack that is deep enough for the search on every system. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

enum { MAX_THREADS = 256 };

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);

/*
 * Calls work(context, index) for every index below `count` (at most MAX_THREADS), each on its own
 * thread, and waits for them all. Index 0 runs on the caller's thread, and so does afterwards any
 * index for which the system has no thread left.
 */
void thread_run_all(int count, void (*work)(void *context, int index), void *context);
