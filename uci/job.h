/* One `go`, on its own thread, so that the server keeps reading. Only the server's thread calls. */
#pragma once

#include <pthread.h>

#include "board/base/random.h"
#include "uci/parse.h"
#include "uci/settings.h"

/* Start from JOB_INITIAL. */
typedef struct SearchJob {
    const UciSettings *settings;
    const Game *game; /* NULL if the position was refused: the answer is then the null move. */
    GoParams order;
    SearchSignals signals;
    Random random; /* For book moves and limited strength; the server seeds it. */
    pthread_t thread;
    bool is_running;
    pthread_mutex_t lock;
    pthread_cond_t signalled;
} SearchJob;

#define JOB_INITIAL                                                              \
    {                                                                            \
        .lock = PTHREAD_MUTEX_INITIALIZER, .signalled = PTHREAD_COND_INITIALIZER \
    }

/* The last job must be finished. Settings and game must not change until this one is. */
bool job_start(SearchJob *job, const UciSettings *settings, const Game *game, const GoParams *order,
               Error *error);

/* Both return at once, and do nothing if no job runs. */
void job_stop(SearchJob *job);
void job_ponderhit(SearchJob *job);

/* Waits for a bounded job to answer, and stops one that would never end by itself. */
void job_finish(SearchJob *job);
