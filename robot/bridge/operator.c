#include "robot/bridge/operator.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/clock.h"
#include "board/base/file.h"
#include "board/base/interrupt.h"
#include "board/base/thread.h"

enum { GLANCE_MS = 50 };

typedef enum ChoreKind { NEW_GAME, FOLLOW, PLAY, PASS_ON, RESUME, ACCEPT_TABLE } ChoreKind;

typedef struct Chore {
    struct Chore *next;
    ChoreKind kind;
    TableRules rules; /* As they were when it was given. */
    Game *game;
    Move move;
    char line[];
} Chore;

struct Operator {
    Follower follower; /* For the thread alone. */
    const UciOutput *output;
    pthread_t thread;

    pthread_mutex_t lock;
    pthread_cond_t has_news;
    Chore *first, **end;
    TableRules rules;
    bool is_closing;

    atomic_int pause_seconds;
    atomic_bool awaits_person, person_has_left;
};

/* Most clients hide an engine's strings, so a terminal gets them too. */
static void announce(void *context, const char *news)
{
    const Operator *self = context;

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
    Operator *self = context;
    int64_t started_ms = clock_now_ms();

    self->awaits_person = true;
    announce_request(self, request);
    while (self->awaits_person && !self->person_has_left && !interrupt_requested()) {
        if (self->pause_seconds && clock_now_ms() - started_ms >= self->pause_seconds * 1000)
            self->awaits_person = false;
        clock_sleep_ms(GLANCE_MS);
    }
    return !atomic_exchange(&self->awaits_person, false);
}

static void do_chore(Operator *self, Chore *chore)
{
    Follower *follower = &self->follower;

    follower->rules = chore->rules;
    if (chore->kind == PASS_ON)
        output_line(self->output, "%s", chore->line);
    else if (interrupt_requested())
        game_destroy(chore->game);
    else if (chore->kind == NEW_GAME)
        follower->is_new_game = true;
    else if (chore->kind == FOLLOW)
        follower_follow(follower, chore->game);
    else if (chore->kind == PLAY)
        follower_play(follower, chore->move);
    else if (chore->kind == RESUME)
        follower_resume(follower);
    else
        follower_accept_table(follower);
}

/* NULL once it is closing and none is left. */
static Chore *next_chore(Operator *self)
{
    pthread_mutex_lock(&self->lock);
    while (!self->first && !self->is_closing)
        pthread_cond_wait(&self->has_news, &self->lock);

    Chore *chore = self->first;

    if (chore)
        self->first = chore->next;
    if (!self->first)
        self->end = &self->first;
    pthread_mutex_unlock(&self->lock);
    return chore;
}

static void *work(void *context)
{
    for (Chore *chore; (chore = next_chore(context)); free(chore))
        do_chore(context, chore);
    return NULL;
}

static void add_chore(Operator *self, ChoreKind kind, const Game *game, Move move, const char *line)
{
    size_t size = strlen(line) + 1;
    Chore *chore = malloc(sizeof *chore + size);
    Game *copy = game ? game_copy(game) : NULL;

    if (!chore || (game && !copy)) {
        announce(self, "there is no memory to go on with the game");
        free(chore);
        game_destroy(copy);
        return;
    }
    pthread_mutex_lock(&self->lock);
    *chore = (Chore){NULL, kind, self->rules, copy, move};
    memcpy(chore->line, line, size);
    *self->end = chore;
    self->end = &chore->next;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
}

Operator *operator_create(const RobotOptions *options, const UciOutput *output, Error *error)
{
    Operator *self = malloc(sizeof *self);
    RobotOptions own = *options;

    if (!self) {
        error_set(error, "there is no memory for the bridge");
        return NULL;
    }
    /* A record of the table says what is on it. Without one, the first game is a new one. */
    *self = (Operator){.follower = {.say = announce,
                                    .context = self,
                                    .is_new_game = !own.state || !file_exists(own.state)},
                       .output = output,
                       .lock = PTHREAD_MUTEX_INITIALIZER,
                       .has_news = PTHREAD_COND_INITIALIZER,
                       .end = &self->first};
    own.person = (Person){.ask = ask_person, .context = self, .tell = announce_request};
    self->follower.robot = robot_open(&own, error);
    if (self->follower.robot && (thread_start(&self->thread, work, self) ||
                                 error_set(error, "the arm's thread could not be started")))
        return self;
    robot_close(self->follower.robot);
    free(self);
    return NULL;
}

bool operator_destroy(Operator *self)
{
    pthread_mutex_lock(&self->lock);
    self->is_closing = true;
    self->person_has_left = true;
    pthread_cond_signal(&self->has_news);
    pthread_mutex_unlock(&self->lock);
    pthread_join(self->thread, NULL);

    bool is_sound = !self->follower.is_held;

    follower_release(&self->follower);
    robot_close(self->follower.robot);
    free(self);
    return is_sound;
}

const Profile *operator_profile(const Operator *self)
{
    return robot_profile(self->follower.robot);
}

void operator_set_rules(Operator *self, TableRules rules, int pause_seconds)
{
    pthread_mutex_lock(&self->lock);
    self->rules = rules;
    self->pause_seconds = pause_seconds;
    pthread_mutex_unlock(&self->lock);
}

void operator_new_game(Operator *self)
{
    add_chore(self, NEW_GAME, NULL, NO_MOVE, "");
}

void operator_follow(Operator *self, const Game *game)
{
    add_chore(self, FOLLOW, game, NO_MOVE, "");
}

void operator_play(Operator *self, Move move)
{
    add_chore(self, PLAY, NULL, move, "");
}

void operator_pass_on(Operator *self, const char *line)
{
    add_chore(self, PASS_ON, NULL, NO_MOVE, line);
}

void operator_resume(Operator *self)
{
    if (!atomic_exchange(&self->awaits_person, false))
        add_chore(self, RESUME, NULL, NO_MOVE, "");
}

void operator_accept_table(Operator *self)
{
    add_chore(self, ACCEPT_TABLE, NULL, NO_MOVE, "");
}
