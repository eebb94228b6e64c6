#include "board/fairy/perft.h"

#include <stdatomic.h>

#include "board/base/thread_pool.h"

typedef struct Division {
    const FairyPosition *root;
    int depth;
    FairyPerft *result;
    atomic_int next;
} Division;

static uint64_t leaves_after(const FairyPosition *position, Move move, int depth)
{
    FairyPosition child;

    fairy_make(&child, position, move);
    return fairy_perft(&child, depth - 1);
}

uint64_t fairy_perft(const FairyPosition *position, int depth)
{
    FairyMoves list;
    uint64_t leaves = 0;

    if (depth < 2)
        return depth == 0 ? 1 : (uint64_t)fairy_count_moves(position);
    fairy_list_moves(position, &list);
    for (int i = 0; i < list.count; i++)
        leaves += leaves_after(position, list.moves[i], depth);
    return leaves;
}

static void count_share(void *context, int thread)
{
    Division *division = context;
    FairyPerft *result = division->result;

    (void)thread;
    for (int i; (i = division->next++) < result->moves.count;)
        result->leaves_after[i] =
            leaves_after(division->root, result->moves.moves[i], division->depth);
}

void fairy_perft_divide(FairyPerft *result, const FairyPosition *position, int depth, int threads)
{
    Division division = {.root = position, .depth = depth, .result = result};

    result->moves.count = 0;
    result->leaves = depth == 0;
    if (depth > 0)
        fairy_list_moves(position, &result->moves);
    thread_run_all(threads, count_share, &division);
    for (int i = 0; i < result->moves.count; i++)
        result->leaves += result->leaves_after[i];
}
