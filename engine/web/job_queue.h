/*
 * Threads for the engine's work, in lanes that never wait for each other. Every call is for the
 * server's thread.
 */
#pragma once

#include <sys/queue.h>

#include "search/request.h"

/* Analysis and reviews have a thread each, which the system runs at a lower priority. */
typedef enum Lane { LANE_MOVES, LANE_ANALYSIS, LANE_REVIEWS, LANES } Lane;

typedef struct EngineJob EngineJob;

/* Each kind of job starts its own struct with this one. */
struct EngineJob {
    Lane lane;
    bool urgent;                 /* It goes to the front of its lane. */
    void (*run)(EngineJob *job); /* On a worker thread. It should heed `signals`. */

    /* After run(), on the server's thread. True to run again, behind the others. */
    bool (*finish)(EngineJob *job, int64_t now_ms);
    void (*destroy)(EngineJob *job);
    SearchSignals signals;

    /* The queue's own. */
    atomic_bool cancelled;
    TAILQ_ENTRY(EngineJob) link;
};

typedef struct JobQueue JobQueue;

/* With no threads for moves there are none at all, and no job ever runs. */
JobQueue *job_queue_create(int move_threads, Error *error);

/* Cancels and destroys every job. */
void job_queue_destroy(JobQueue *queue);

/* The queue owns the job from now on. It lasts until its last finish(), or until it is cancelled.
 */
void job_queue_submit(JobQueue *queue, EngineJob *job);

/* finish() will not be called. */
void job_cancel(EngineJob *job);

/* Whether a job submitted now would start at once. */
bool job_queue_has_idle_thread(const JobQueue *queue, Lane lane);

/* How many jobs the lane holds, running or waiting. */
int job_queue_length(const JobQueue *queue, Lane lane);

/* Is readable while job_queue_collect() has something to do. */
int job_queue_descriptor(const JobQueue *queue);

/* Calls finish() for each job that has run. */
void job_queue_collect(JobQueue *queue, int64_t now_ms);
