#include "engine/compose/composer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "board/base/bsd.h"
#include "board/base/interrupt.h"
#include "board/base/memory.h"
#include "board/base/text.h"
#include "board/base/thread_pool.h"
#include "engine/compose/game_generator.h"

enum { TABLE_MB = 16, CANDIDATES_PER_THREAD = 8 };

typedef struct ProblemCandidate {
    Problem problem;
    bool sound;
} ProblemCandidate;

typedef struct ComposerWorker {
    ProofTable *table;
    GameGenerator *generator; /* NULL when the candidates are offered. */
} ComposerWorker;

struct Composer {
    ComposeOptions options;
    ComposerWorker workers[MAX_THREADS];
    uint64_t seed;

    ProblemCandidate *batch;
    int batch_size, waiting;
    atomic_int next;

    int64_t tried, tried_at_last_find;
    Problem *problems;
    size_t capacity;
    int count;
};

Composer *composer_create(ComposeOptions options, Error *error)
{
    int batch_size = options.threads == 1 ? 1 : options.threads * CANDIDATES_PER_THREAD;
    Composer *composer = calloc(1, sizeof *composer);
    ProblemCandidate *batch = composer ? calloc((size_t)batch_size, sizeof *batch) : NULL;

    if (!batch) {
        free(composer);
        error_set(error, "out of memory");
        return NULL;
    }
    composer->options = options;
    composer->batch = batch;
    composer->batch_size = batch_size;
    for (int i = 0; i < options.threads; i++) {
        composer->workers[i].table = proof_table_create(TABLE_MB, error);
        if (!composer->workers[i].table) {
            composer_destroy(composer);
            return NULL;
        }
    }
    return composer;
}

void composer_destroy(Composer *composer)
{
    if (!composer)
        return;
    for (int i = 0; i < composer->options.threads; i++) {
        game_generator_destroy(composer->workers[i].generator);
        proof_table_destroy(composer->workers[i].table);
    }
    free(composer->batch);
    free(composer->problems);
    free(composer);
}

static void examine_candidates(void *context, int thread)
{
    Composer *composer = context;
    const ComposerWorker *worker = &composer->workers[thread];

    for (int i; (i = composer->next++) < composer->waiting;) {
        Problem *problem = &composer->batch[i].problem;
        Random random = random_stream(composer->seed, (uint64_t)(composer->tried + i));

        problem->length = composer->options.length;
        composer->batch[i].sound =
            (!worker->generator ||
             game_generator_play(worker->generator, random, problem->length, &problem->position)) &&
            problem_prove(problem, worker->table);
    }
}

static bool is_new(const Composer *composer, const Problem *problem)
{
    for (int i = 0; i < composer->count; i++) {
        if (composer->problems[i].position.key == problem->position.key)
            return false;
    }
    return true;
}

static bool keep(Composer *composer, const Problem *problem, Error *error)
{
    Problem *grown = memory_grow(composer->problems, &composer->capacity,
                                 (size_t)composer->count + 1, sizeof *grown);

    if (!grown)
        return error_set(error, "out of memory");
    composer->problems = grown;
    composer->problems[composer->count++] = *problem;
    composer->tried_at_last_find = composer->tried;
    if (!composer->options.on_problem(composer->options.context, problem))
        composer->options.count = composer->count;
    return true;
}

bool composer_flush(Composer *composer, Error *error)
{
    const ComposeOptions *options = &composer->options;

    composer->next = 0;
    thread_run_all(options->threads, examine_candidates, composer);
    for (int i = 0; i < composer->waiting && composer->count < options->count; i++) {
        const ProblemCandidate *candidate = &composer->batch[i];

        composer->tried++;
        if (candidate->sound && is_new(composer, &candidate->problem) &&
            !keep(composer, &candidate->problem, error))
            return false;
    }
    composer->waiting = 0;
    options->on_progress(options->context, composer->count, composer->tried);
    return true;
}

bool composer_offer(Composer *composer, const FairyPosition *position, const char *source,
                    Error *error)
{
    Problem *problem = &composer->batch[composer->waiting++].problem;

    problem->position = *position;
    strlcpy(problem->source, source, sizeof problem->source);
    text_blank_controls(problem->source);
    return composer->waiting < composer->batch_size || composer_flush(composer, error);
}

bool composer_play(Composer *composer, const char *fen, uint64_t seed, int64_t patience,
                   Error *error)
{
    composer->seed = seed;
    for (int i = 0; i < composer->options.threads; i++) {
        ComposerWorker *worker = &composer->workers[i];

        worker->generator =
            game_generator_create(composer->options.rules, fen, worker->table, error);
        if (!worker->generator)
            return false;
    }
    while (!composer_is_done(composer)) {
        int64_t left = patience - (composer->tried - composer->tried_at_last_find);

        if (left == 0)
            return error_set(error, "%" PRId64 " games in a row gave no new problem", patience);
        composer->waiting = (int)int64_min(composer->batch_size, left);
        if (!composer_flush(composer, error))
            return false;
    }
    return true;
}

bool composer_is_done(const Composer *composer)
{
    return composer->count >= composer->options.count || interrupt_requested();
}

const Problem *composer_problems(const Composer *composer, int *count)
{
    *count = composer->count;
    return composer->problems;
}
