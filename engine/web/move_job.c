#include "engine/web/move_job.h"

#include <stdio.h>

#include "board/base/random.h"
#include "engine/play/factory.h"

typedef struct MoveJob {
    EngineJob job;
    Game *game;
    int level;
    int64_t now_ms;
    MoveHandler *handler;
    void *context;
    bool decided;
    Decision decision;
} MoveJob;

/* The player lasts for one move, so memory is bounded by the threads and not by the games. */
static void run(EngineJob *job)
{
    MoveJob *self = (MoveJob *)job;
    char spec[24];

    snprintf(spec, sizeof spec, "level:%d", self->level);

    Player *player =
        player_create(spec, (PlayerSettings){.limits.movetime_ms = MAX_THINKING_MS}, NULL);

    if (!player)
        return;
    player_new_game(player, (uint64_t)random_fresh_seed());
    self->decided = player_decide(player, &(Turn){self->game, self->now_ms, &job->signals},
                                  &self->decision, NULL);
    player_destroy(player);
}

static bool finish(EngineJob *job, int64_t now_ms)
{
    MoveJob *self = (MoveJob *)job;

    self->handler(self->context, self->decided ? &self->decision : NULL, now_ms);
    return false;
}

static void destroy(EngineJob *job)
{
    game_destroy(((MoveJob *)job)->game);
    free(job);
}

EngineJob *move_job_create(const Game *game, int level, int64_t now_ms, MoveHandler *handler,
                           void *context)
{
    MoveJob *self = malloc(sizeof *self);

    if (!self)
        return NULL;
    *self = (MoveJob){.job = {.lane = LANE_MOVES, .run = run, .finish = finish, .destroy = destroy},
                      .game = game_copy(game),
                      .level = level,
                      .now_ms = now_ms,
                      .handler = handler,
                      .context = context};
    if (self->game)
        return &self->job;
    free(self);
    return NULL;
}
