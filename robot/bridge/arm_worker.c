#include "robot/bridge/arm_worker.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/thread.h"

enum { POLL_INTERVAL_MS = 50 };

typedef enum JobKind { NEW_GAME, FOLLOW, PLAY, PASS_ON, RESUME, ACCEPT_TABLE } JobKind;

typedef struct Job {
    struct Job *next;
    JobKind kind;
    TableRules rules; /* As they were when it was given. */
    Game *game;
    Move move;
    char line[];
} Job;

struct ArmWorker {
    TableSync sync; /* For the thread alone. */
    const UciOutput *output;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t has_news;
    Job *first, **end;
    TableRules rules;
    bool is_closing;

    atomic_int pause_seconds;
    atomic_bool awaits_person, person_has_left;
};

/* Most clients hide an engine's strings, so a terminal gets them too. */
static void announce(void *context, const char *news)
{
    const ArmWorker *self = context;

    output_line(self->output, "info string robot: %s", news);
    if (file_is_terminal(stderr) && !file_is_terminal(self->output->stream))
        fprintf(stderr, "torres-robot: %s\n", news);
}

static void announce_request(void *context, const char *request)
{
    char news[1024];

    snprintf(news, sizeof news, "please %s", request);
    announce(context, news);
}

/* Some clients cannot press a button during a game, hence the pause that ends by itself. */
static bool ask_person(void *context, const char *request)
{
    ArmWorker *self = context;
    int64_t started_ms = clock_now_ms();

    self->awaits_person = true;
    announce_request(self, request);
    while (self->awaits_person && !self->person_has_left && !interrupt_requested()) {
        if (self->pause_seconds && clock_now_ms() - started_ms >= self->pause_seconds * 1000)
            self->awaits_person = false;
        clock_sleep_ms(POLL_INTERVAL_MS);
    }
    return !atomic_exchange(&self->awaits_person, false);
}

static void do_job(ArmWorker *self, Job *job)
{
    TableSync *sync = &self->sync;

    sync->rules = job->rules;
    if (job->kind == PASS_ON)
        output_line(self->output, "%s", job->line);
    else if (interrupt_requested())
        game_destroy(job->game);
    else if (job->kind == NEW_GAME)
        sync->is_new_game = true;
    else if (job->kind == FOLLOW)
        table_sync_follow(sync, job->game);
    else if (job->kind == PLAY)
        table_sync_play(sync, job->move);
    else if (job->kind == RESUME)
        table_sync_resume(sync);
    else
        table_sync_accept_table(sync);
}

/* NULL once it is closing and none is left. */
static Job *next_job(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);
    while (!self->first && !self->is_closing)
        pthread_cond_wait(&self->has_news, &self->lock);

    Job *job = self->first;

    if (job)
        self->first = job->next;
    if (!self->first)
        self->end = &self->first;
    pthread_mutex_unlock(&self->lock);
    return job;
}

static void *work(void *context)
{
    for (Job *job; (job = next_job(context)); free(job))
        do_job(context, job);
    return NULL;
}

static void add_job(ArmWorker *self, JobKind kind, const Game *game, Move move, const char *line)
{
    size_t size = strlen(line) + 1;
    Job *job = malloc(sizeof *job + size);
    Game *copy = game ? game_copy(game) : NULL;

    if (!job || (game && !copy)) {
        announce(self, "there is no memory to go on with the game");
        free(job);
        game_destroy(copy);
        return;
    }
    pthread_mutex_lock(&self->lock);
    *job = (Job){NULL, kind, self->rules, copy, move};
    memcpy(job->line, line, size);
    *self->end = job;
    self->end = &job->next;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
}

ArmWorker *arm_worker_create(Robot *robot, bool has_record, const UciOutput *output, Error *error)
{
    ArmWorker *self = malloc(sizeof *self);

    if (!self) {
        error_set(error, "there is no memory for the bridge");
        return NULL;
    }
    /* A record of the table says what is on it. Without one, the first game is a new one. */
    *self = (ArmWorker){
        .sync = {.say = announce, .context = self, .is_new_game = !has_record, .robot = robot},
        .output = output,
        .lock = PTHREAD_MUTEX_INITIALIZER,
        .has_news = PTHREAD_COND_INITIALIZER,
        .end = &self->first};
    robot_set_person(robot, (Person){ask_person, announce_request, self});
    if ((thread_start(&self->thread, work, self) ||
         error_set(error, "the arm's thread could not be started")))
        return self;

    free(self);
    return NULL;
}

bool arm_worker_destroy(ArmWorker *self)
{
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    self->person_has_left = true;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);

    bool is_sound = !self->sync.is_held;

    table_sync_release(&self->sync);

    free(self);
    return is_sound;
}

const Profile *arm_worker_profile(const ArmWorker *self)
{
    return robot_profile(self->sync.robot);
}

void arm_worker_set_rules(ArmWorker *self, TableRules rules, int pause_seconds)
{
    pthread_mutex_lock(&self->lock);
    self->rules = rules;
    self->pause_seconds = pause_seconds;
    pthread_mutex_unlock(&self->lock);
}

void arm_worker_new_game(ArmWorker *self)
{
    add_job(self, NEW_GAME, NULL, NO_MOVE, "");
}

void arm_worker_follow(ArmWorker *self, const Game *game)
{
    add_job(self, FOLLOW, game, NO_MOVE, "");
}

void arm_worker_play(ArmWorker *self, Move move)
{
    add_job(self, PLAY, NULL, move, "");
}

void arm_worker_pass_on(ArmWorker *self, const char *line)
{
    add_job(self, PASS_ON, NULL, NO_MOVE, line);
}

void arm_worker_resume(ArmWorker *self)
{
    if (!atomic_exchange(&self->awaits_person, false))
        add_job(self, RESUME, NULL, NO_MOVE, "");
}

void arm_worker_accept_table(ArmWorker *self)
{
    add_job(self, ACCEPT_TABLE, NULL, NO_MOVE, "");
}
