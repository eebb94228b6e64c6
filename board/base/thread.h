/* Threads with a stack that is deep enough for the search on every system. */
#pragma once

#include <pthread.h>
#include <stdbool.h>

enum { MAX_THREADS = 256 };

bool thread_start(pthread_t *thread, void *(*run)(void *), void *argument);
