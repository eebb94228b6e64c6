/* The search for the engine's move in a game. */
#pragma once

#include "engine/play/player.h"
#include "engine/web/job_queue.h"

enum { MAX_THINKING_MS = 3000 };

/* `decision` is NULL if there was no memory to search with. */
typedef void MoveHandler(void *context, const Decision *decision, int64_t now_ms);

/* Copies the game, whose clock is read at `now_ms`. NULL if there is no memory. */
EngineJob *move_job_create(const Game *game, int level, int64_t now_ms, MoveHandler *handler,
                           void *context);
