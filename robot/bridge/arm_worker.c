#include "robot/bridge/arm_worker.h"

#include <stdlib.h>
#include <string.h>
#include <sys/queue.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/base/thread.h"

enum { POLL_INTERVAL_MS = 20 };

typedef struct Job {
    STAILQ_ENTRY(Job) next;
    int client, number;
    Message message;
} Job;

typedef enum RequestState { NO_REQUEST, AWAITS_YES, AWAITS_RESUME } RequestState;

struct ArmWorker {
    TableSync sync; /* For the thread alone. */
    int job_number;
    WorkerOutput *output;
    void *context;
    pthread_t thread;

    pthread_mutex_t lock; /* Over all below. */
    pthread_cond_t has_news;
    STAILQ_HEAD(, Job) jobs; /* The first stays until it is done. */
    int last_number, withdrawn_until;
    bool is_closing;
    RequestState request_state;
    Message request;
};

static void announce(void *context, const char *news)
{
    const ArmWorker *self = context;
    Message message = message_with_text(MESSAGE_NEWS, 0, news);

    self->output(self->context, EVERY_CLIENT, &message);
}

static void announce_request(void *context, const char *request)
{
    char news[MESSAGE_TEXT_SIZE];

    snprintf(news, sizeof news, "please %s", request);
    announce(context, news);
}

static void set_request(ArmWorker *self, RequestState state, const char *text)
{
    self->request_state = state;
    self->request = message_with_text(MESSAGE_REQUEST, self->request.id + 1, text);
    self->request.rules = self->sync.rules;
}

/* Only a yes ends the wait well. Time does no more than repeat the request. */
static bool ask_person(void *context, const char *request)
{
    ArmWorker *self = context;
    int64_t reminder_ms = self->sync.rules.reminder_seconds * 1000LL, due_ms = 0;
    char text[MESSAGE_TEXT_SIZE - 16];

    snprintf(text, sizeof text, "%s. Then press 'Robot Resume', or run `torres-robot confirm`",
             request);
    pthread_mutex_lock(&self->lock);
    set_request(self, AWAITS_YES, request);
    while (self->request_state == AWAITS_YES && self->job_number > self->withdrawn_until &&
           !interrupt_requested()) {
        pthread_mutex_unlock(&self->lock);
        if (clock_now_ms() >= due_ms) {
            announce_request(self, text);
            due_ms = reminder_ms ? clock_now_ms() + reminder_ms : INT64_MAX;
        }
        clock_sleep_ms(POLL_INTERVAL_MS);
        pthread_mutex_lock(&self->lock);
    }

    bool is_confirmed = self->request_state == NO_REQUEST;

    set_request(self, NO_REQUEST, "");
    pthread_mutex_unlock(&self->lock);
    return is_confirmed;
}

static void do_job(ArmWorker *self, const Message *job)
{
    TableSync *sync = &self->sync;

    sync->rules = job->rules;
    if (job->kind == MESSAGE_NEW_GAME)
        sync->is_new_game = true;
    else if (job->kind == MESSAGE_FOLLOW)
        table_sync_follow(sync, message_create_game(job));
    else if (job->kind == MESSAGE_PLAY)
        table_sync_play(sync, job->moves[0]);
    else if (job->kind == MESSAGE_RESUME)
        table_sync_resume(sync);
    else if (job->kind == MESSAGE_ACCEPT_TABLE)
        table_sync_accept_table(sync);
}

/* NULL once it is closing and none is left. */
static Job *next_job(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);
    while (STAILQ_EMPTY(&self->jobs) && !self->is_closing)
        pthread_cond_wait(&self->has_news, &self->lock);

    Job *job = STAILQ_FIRST(&self->jobs);

    set_request(self, NO_REQUEST, "");
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void *work(void *context)
{
    ArmWorker *self = context;
    const TableSync *sync = &self->sync;

    for (Job *job; (job = next_job(self)); free(job)) {
        self->job_number = job->number;
        if (!interrupt_requested())
            do_job(self, &job->message);
        pthread_mutex_lock(&self->lock);
        STAILQ_REMOVE_HEAD(&self->jobs, next);
        if (sync->is_held || (sync->game && !sync->is_in_step))
            set_request(
                self, AWAITS_RESUME,
                "clear any fault and leave the pieces, so that the arm can catch up with the game");
        pthread_mutex_unlock(&self->lock);
        self->output(
            self->context, job->client,
            &(Message){.kind = MESSAGE_DONE, .id = job->message.id, .is_held = sync->is_held});
    }
    return NULL;
}

ArmWorker *arm_worker_create(Robot *robot, WorkerOutput *output, void *context, Error *error)
{
    ArmWorker *self = malloc(sizeof *self);

    if (!self) {
        error_set(error, "there is no memory for the bridge");
        return NULL;
    }
    *self = (ArmWorker){.sync = {.robot = robot, .say = announce, .context = self},
                        .output = output,
                        .context = context,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .has_news = PTHREAD_COND_INITIALIZER,
                        .request = {.kind = MESSAGE_REQUEST}};
    STAILQ_INIT(&self->jobs);
    robot_set_person(robot, (Person){ask_person, announce_request, self});
    if (thread_start(&self->thread, work, self))
        return self;
    error_set(error, "the arm's thread could not be started");
    free(self);
    return NULL;
}

void arm_worker_destroy(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    self->withdrawn_until = self->last_number;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);
    table_sync_release(&self->sync);
    free(self);
}

static bool has_move_to_make(const ArmWorker *self)
{
    for (const Job *job = STAILQ_FIRST(&self->jobs); job; job = STAILQ_NEXT(job, next)) {
        if (job->message.kind == MESSAGE_PLAY)
            return true;
    }
    return false;
}

/* A board that matches the game says nothing of what the spindle output drives. */
static bool answers_request(const ArmWorker *self, MessageKind kind)
{
    return self->request_state == AWAITS_YES &&
           (kind == MESSAGE_RESUME ||
            (kind == MESSAGE_ACCEPT_TABLE && strcmp(self->request.text, ARM_OUTPUT_REQUEST) != 0));
}

void arm_worker_submit(ArmWorker *self, int client, const Message *message)
{
    Job *job = malloc(sizeof *job);

    if (!job) {
        announce(self, "there is no memory to go on with the game");
        return;
    }
    pthread_mutex_lock(&self->lock);
    if (message->kind == MESSAGE_NEW_GAME || message->kind == MESSAGE_LEAVE)
        self->withdrawn_until = self->last_number;
    *job = (Job){.client = client, .number = ++self->last_number, .message = *message};

    /* Nobody can have made a reply on the board before the arm has made the move. */
    job->message.rules.asks_for_moves |= has_move_to_make(self);
    if (answers_request(self, message->kind)) {
        self->request_state = NO_REQUEST;
        free(job);
    } else if (self->request_state == AWAITS_YES && message->kind == MESSAGE_ACCEPT_TABLE) {
        free(job);
    } else {
        STAILQ_INSERT_TAIL(&self->jobs, job, next);
        pthread_cond_signal(&self->has_news);
    }
    pthread_mutex_unlock(&self->lock);
}

bool arm_worker_is_idle(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);

    bool is_idle = STAILQ_EMPTY(&self->jobs);

    pthread_mutex_unlock(&self->lock);
    return is_idle;
}

void arm_worker_withdraw_requests(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);
    self->withdrawn_until = self->last_number;
    pthread_mutex_unlock(&self->lock);
}

Message arm_worker_request(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);

    Message request = self->request;

    if (self->request_state == NO_REQUEST)
        request.text[0] = '\0';
    pthread_mutex_unlock(&self->lock);
    return request;
}

bool arm_worker_confirm(ArmWorker *self, int request_id)
{
    Message resume = {.kind = MESSAGE_RESUME};

    pthread_mutex_lock(&self->lock);

    RequestState state = request_id == self->request.id ? self->request_state : NO_REQUEST;

    if (state != NO_REQUEST)
        self->request_state = NO_REQUEST;
    resume.rules = self->request.rules;
    pthread_mutex_unlock(&self->lock);
    if (state == AWAITS_RESUME)
        arm_worker_submit(self, EVERY_CLIENT, &resume);
    return state != NO_REQUEST;
}
