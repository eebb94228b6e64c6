#include "engine/compose/composer.h"

#include <inttypes.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "board/base/bsd.h"
#include "board/base/interrupt.h"
#include "board/base/memory.h"
#include "board/base/text.h"
#include "board/base/thread.h"
#include "engine/compose/duel.h"

enum { TABLE_MB = 16, CANDIDATES_PER_THREAD = 8 };

typedef struct Candidate {
    Problem problem;
    bool sound;
} Candidate;

typedef struct Workbench {
    ProofTable *table;
    Duel *duel; /* NULL when the candidates are offered. */
} Workbench;

struct Composer {
    Commission commission;
    Workbench benches[MAX_THREADS];
    uint64_t seed;

    Candidate *batch;
    int batch_size, waiting;
    atomic_int next;

    int64_t tried, tried_at_last_find;
    Problem *problems;
    size_t capacity;
    int count;
};

Composer *composer_create(Commission commission, Error *error)
{
    int batch_size = commission.threads == 1 ? 1 : commission.threads * CANDIDATES_PER_THREAD;
    Composer *composer = calloc(1, sizeof *composer);
    Candidate *batch = composer ? calloc((size_t)batch_size, sizeof *batch) : NULL;

    if (!batch) {
        free(composer);
        error_set(error, "out of memory");
        return NULL;
    }
    composer->commission = commission;
    composer->batch = batch;
    composer->batch_size = batch_size;
    for (int i = 0; i < commission.threads; i++) {
        composer->benches[i].table = proof_table_create(TABLE_MB, error);
        if (!composer->benches[i].table) {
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
    for (int i = 0; i < composer->commission.threads; i++) {
        duel_destroy(composer->benches[i].duel);
        proof_table_destroy(composer->benches[i].table);
    }
    free(composer->batch);
    free(composer->problems);
    free(composer);
}

static void examine_candidates(void *context, int thread)
{
    Composer *composer = context;
    const Workbench *bench = &composer->benches[thread];

    for (int i; (i = composer->next++) < composer->waiting;) {
        Problem *problem = &composer->batch[i].problem;
        Random random = random_stream(composer->seed, (uint64_t)(composer->tried + i));

        problem->length = composer->commission.length;
        composer->batch[i].sound =
            (!bench->duel || duel_play(bench->duel, random, problem->length, &problem->position)) &&
            problem_prove(problem, bench->table);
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
    if (!composer->commission.on_problem(composer->commission.context, problem))
        composer->commission.count = composer->count;
    return true;
}

bool composer_flush(Composer *composer, Error *error)
{
    const Commission *commission = &composer->commission;

    composer->next = 0;
    thread_run_all(commission->threads, examine_candidates, composer);
    for (int i = 0; i < composer->waiting && composer->count < commission->count; i++) {
        const Candidate *candidate = &composer->batch[i];

        composer->tried++;
        if (candidate->sound && is_new(composer, &candidate->problem) &&
            !keep(composer, &candidate->problem, error))
            return false;
    }
    composer->waiting = 0;
    commission->on_progress(commission->context, composer->count, composer->tried);
    return true;
}

bool composer_offer(Composer *composer, const FairyPosition *position, const char *source,
                    Error *error)
{
    Problem *problem = &composer->batch[composer->waiting++].problem;

    problem->position = *position;
    strlcpy(problem->source, source, sizeof problem->source);
    text_make_printable(problem->source);
    return composer->waiting < composer->batch_size || composer_flush(composer, error);
}

bool composer_play(Composer *composer, const char *fen, uint64_t seed, int64_t patience,
                   Error *error)
{
    composer->seed = seed;
    for (int i = 0; i < composer->commission.threads; i++) {
        Workbench *bench = &composer->benches[i];

        bench->duel = duel_create(composer->commission.rules, fen, bench->table, error);
        if (!bench->duel)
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
    return composer->count >= composer->commission.count || interrupt_requested();
}

const Problem *composer_problems(const Composer *composer, int *count)
{
    *count = composer->count;
    return composer->problems;
}
