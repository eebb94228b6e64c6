/*
 * Collects distinct problems, from games of its own or from positions that it is offered. Threads
 * share the work, but the problems and their order do not depend on how many there are.
 */
#pragma once

#include "board/fairy/rules.h"
#include "engine/compose/problem.h"

enum { MAX_PROBLEMS = 100000 };

/* Whatever this points to must outlive the composer. */
typedef struct ComposeOptions {
    const VariantRules *rules;
    int length, count, threads;

    /* Both are called on the caller's thread. False from the first ends the work. */
    bool (*on_problem)(void *context, const Problem *problem);
    void (*on_progress)(void *context, int problems, int64_t tried);
    void *context;
} ComposeOptions;

typedef struct Composer Composer;

Composer *composer_create(ComposeOptions options, Error *error);
void composer_destroy(Composer *composer);

/*
 * Plays games from `fen` (see game_generator.h) until it is done. Fails once `patience` games in a
 * row have given nothing new. Call it once.
 */
bool composer_play(Composer *composer, const char *fen, uint64_t seed, int64_t patience,
                   Error *error);

/* Positions wait until there are enough to share out, so flush after the last. */
bool composer_offer(Composer *composer, const FairyPosition *position, const char *source,
                    Error *error);
bool composer_flush(Composer *composer, Error *error);

/* It has as many problems as were asked for, or was told to end, or Ctrl-C was pressed. */
bool composer_is_done(const Composer *composer);

/* The array lasts until the next change. */
const Problem *composer_problems(const Composer *composer, int *count);
