#include "engine/web/job_queue.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/base/thread.h"

/* Linux gives such a thread about a tenth of a core that an ordinary thread also wants. */
enum { BACKGROUND_NICENESS = 10 };

typedef TAILQ_HEAD(JobList, EngineJob) JobList;

typedef struct LaneState {
    JobQueue *queue;
    bool in_background;
    int thread_count, length; /* For the server's thread alone. */
    pthread_cond_t has_work;
    JobList waiting;
} LaneState;

struct JobQueue {
    pthread_t threads[MAX_THREADS + LANES];
    int thread_count;
    int has_finished; /* An eventfd. */

    pthread_mutex_t lock; /* Guards the lists and `closing`. */
    LaneState lanes[LANES];
    JobList running, finished;
    bool closing;
};

static void move_between(JobList *from, JobList *to, EngineJob *job)
{
    TAILQ_REMOVE(from, job, link);
    TAILQ_INSERT_TAIL(to, job, link);
}

static void *work(void *context)
{
    LaneState *lane = context;
    JobQueue *queue = lane->queue;

    /* On Linux this holds for the calling thread only. Lowering a priority needs no rights. */
    if (lane->in_background && nice(BACKGROUND_NICENESS) < 0)
        errno = 0;
    pthread_mutex_lock(&queue->lock);
    while (!queue->closing) {
        EngineJob *job = TAILQ_FIRST(&lane->waiting);

        if (!job) {
            pthread_cond_wait(&lane->has_work, &queue->lock);
            continue;
        }
        move_between(&lane->waiting, &queue->running, job);
        pthread_mutex_unlock(&queue->lock);
        if (!job->cancelled)
            job->run(job);
        pthread_mutex_lock(&queue->lock);
        move_between(&queue->running, &queue->finished, job);
        eventfd_write(queue->has_finished, 1);
    }
    pthread_mutex_unlock(&queue->lock);
    return NULL;
}

static bool start_threads(JobQueue *queue, LaneState *lane, int count)
{
    for (; lane->thread_count < count; lane->thread_count++, queue->thread_count++) {
        if (!thread_start(&queue->threads[queue->thread_count], work, lane))
            return false;
    }
    return true;
}

JobQueue *job_queue_create(int move_threads, Error *error)
{
    JobQueue *queue = calloc(1, sizeof *queue);

    if (!queue) {
        error_set(error, "out of memory");
        return NULL;
    }
    pthread_mutex_init(&queue->lock, NULL);
    TAILQ_INIT(&queue->running);
    TAILQ_INIT(&queue->finished);
    queue->has_finished = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);

    bool started = queue->has_finished >= 0;

    for (int i = 0; i < LANES; i++) {
        LaneState *lane = &queue->lanes[i];

        lane->queue = queue;
        lane->in_background = i != LANE_MOVES;
        pthread_cond_init(&lane->has_work, NULL);
        TAILQ_INIT(&lane->waiting);
        started = started &&
                  start_threads(queue, lane, i == LANE_MOVES ? move_threads : move_threads > 0);
    }
    if (started)
        return queue;
    error_set(error, "%d engine threads could not be started", move_threads);
    job_queue_destroy(queue);
    return NULL;
}

void job_queue_destroy(JobQueue *queue)
{
    if (!queue)
        return;
    pthread_mutex_lock(&queue->lock);
    queue->closing = true;
    for (EngineJob *job = TAILQ_FIRST(&queue->running); job; job = TAILQ_NEXT(job, link))
        job_cancel(job);
    for (int i = 0; i < LANES; i++)
        pthread_cond_broadcast(&queue->lanes[i].has_work);
    pthread_mutex_unlock(&queue->lock);
    for (int i = 0; i < queue->thread_count; i++)
        pthread_join(queue->threads[i], NULL);

    for (int i = 0; i < LANES; i++) {
        TAILQ_CONCAT(&queue->finished, &queue->lanes[i].waiting, link);
        pthread_cond_destroy(&queue->lanes[i].has_work);
    }
    for (EngineJob *job = TAILQ_FIRST(&queue->finished), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        job->destroy(job);
    }
    close(queue->has_finished);
    pthread_mutex_destroy(&queue->lock);
    free(queue);
}

void job_queue_submit(JobQueue *queue, EngineJob *job)
{
    LaneState *lane = &queue->lanes[job->lane];

    lane->length++;
    pthread_mutex_lock(&queue->lock);
    if (job->urgent)
        TAILQ_INSERT_HEAD(&lane->waiting, job, link);
    else
        TAILQ_INSERT_TAIL(&lane->waiting, job, link);
    pthread_cond_signal(&lane->has_work);
    pthread_mutex_unlock(&queue->lock);
}

void job_cancel(EngineJob *job)
{
    job->cancelled = true;
    job->signals.stop = true;
}

bool job_queue_has_idle_thread(const JobQueue *queue, Lane lane)
{
    return queue->lanes[lane].length < queue->lanes[lane].thread_count;
}

int job_queue_length(const JobQueue *queue, Lane lane)
{
    return queue->lanes[lane].length;
}

int job_queue_descriptor(const JobQueue *queue)
{
    return queue->has_finished;
}

void job_queue_collect(JobQueue *queue, int64_t now_ms)
{
    JobList finished = TAILQ_HEAD_INITIALIZER(finished);
    eventfd_t count;

    pthread_mutex_lock(&queue->lock);
    eventfd_read(queue->has_finished, &count);
    TAILQ_CONCAT(&finished, &queue->finished, link);
    pthread_mutex_unlock(&queue->lock);

    for (EngineJob *job = TAILQ_FIRST(&finished), *next; job; job = next) {
        next = TAILQ_NEXT(job, link);
        queue->lanes[job->lane].length--;
        if (!job->cancelled && job->finish(job, now_ms))
            job_queue_submit(queue, job);
        else
            job->destroy(job);
    }
}
