#include "engine/compose/solution.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/thread_pool.h"

/* One pass over the first moves that are not yet known to be keys. */
typedef struct RootIteration {
    const MateSolver *solver;
    const FairyPosition *position;
    int length;
    FairyMoves moves;
    bool is_key[MAX_FAIRY_MOVES];
    atomic_int next;
    atomic_bool gave_up;
} RootIteration;

/* Shorter mates take less time than starting a thread. */
enum { SHORTEST_FOR_THREADS = 4 };

static int by_coordinates(const void *a, const void *b)
{
    return strcmp(coordinates_format(*(const Move *)a, false).text,
                  coordinates_format(*(const Move *)b, false).text);
}

static void try_moves(void *context, int thread)
{
    RootIteration *pass = context;
    const MateSolver *solver = pass->solver;
    Prover prover;

    prover_init(&prover, solver->table, solver->deadline_ms);
    for (int i; !prover.gave_up && (i = pass->next++) < pass->moves.count;) {
        FairyPosition child;

        if (thread == 0 && solver->on_progress)
            solver->on_progress(solver->context, pass->length, i + 1, pass->moves.count);
        fairy_make(&child, pass->position, pass->moves.moves[i]);
        pass->is_key[i] = prover_defend(&prover, &child, pass->length - 1) != NO_MATE;
    }
    if (prover.gave_up)
        pass->gave_up = true;
}

static void collect_keys(Solution *solution, RootIteration *pass)
{
    int left = 0;

    for (int i = 0; i < pass->moves.count; i++) {
        if (pass->is_key[i])
            solution->keys[solution->count++] = (KeyMove){pass->moves.moves[i], pass->length};
        else
            pass->moves.moves[left++] = pass->moves.moves[i];
        pass->is_key[i] = false;
    }
    pass->moves.count = left;
    solution->gave_up = pass->gave_up;
    solution->searched += !pass->gave_up;
}

void solution_find(Solution *out, const MateSolver *solver, const FairyPosition *position,
                   int limit)
{
    RootIteration pass = {.solver = solver, .position = position};

    out->count = out->searched = 0;
    out->gave_up = false;
    fairy_list_moves(position, &pass.moves);
    qsort(pass.moves.moves, (size_t)pass.moves.count, sizeof(Move), by_coordinates);
    while (pass.length++ < limit && !out->gave_up && !(solver->shortest_only && out->count > 0)) {
        pass.next = 0;
        thread_run_all(pass.length < SHORTEST_FOR_THREADS ? 1 : solver->threads, try_moves, &pass);
        collect_keys(out, &pass);
    }
}

int solution_length_of(const Solution *solution, Move move)
{
    for (int i = 0; i < solution->count; i++) {
        if (solution->keys[i].move == move)
            return solution->keys[i].length;
    }
    return NO_MATE;
}
