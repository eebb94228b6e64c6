/* The option `Debug Log File`: a copy of the dialogue. Any thread may call. */
#pragma once

#include <pthread.h>
#include <stdio.h>

#include "board/base/error.h"

/* Start from {PTHREAD_MUTEX_INITIALIZER}. */
typedef struct DebugLog {
    pthread_mutex_t lock;
    FILE *file;
} DebugLog;

/* Adds to a new file or an earlier log, and refuses any other. "" closes the log. */
bool debug_log_open(DebugLog *log, const char *path, Error *error);

/* `log` may be NULL. */
void debug_log_input(DebugLog *log, const char *line);
void debug_log_output(DebugLog *log, const char *line);
