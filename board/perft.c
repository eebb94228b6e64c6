#include "board/perft.h"

#include "board/base/cpu.h"
#include "board/base/memory.h"
#include "board/base/random.h"
#include "board/base/thread.h"
#include "board/generator.h"
#include "board/make.h"
#include "board/movegen.h"

/* Threads share these without locks: a torn pair no longer gives back its key. */
typedef struct Remembered {
    _Atomic uint64_t key_xor_leaves, leaves;
} Remembered;

typedef struct Walk {
    uint64_t (*two_plies)(const Position *position);
    Remembered *table;
    size_t table_size;
    const atomic_bool *stop;

    const Position *root;
    int depth;
    PerftResult *result;
    atomic_int next_root_move;
} Walk;

/* Nearly all the time goes here. The last ply's moves are counted, and never listed or made. */
static ALWAYS_INLINE uint64_t two_plies_for(const Position *position, Color us)
{
    uint64_t leaves = 0;
    MoveList list;

    list_moves(position, us, ALL_MOVES, NULL, &list);
    for (int i = 0; i < list.count; i++) {
        Position child;

        make_move((MoveContext){&child, NULL, BITBOARDS_ONLY}, position, us, list.moves[i]);
        leaves += (uint64_t)count_moves(&child, opponent_of(us));
    }
    return leaves;
}

static uint64_t two_plies(const Position *position)
{
    return position->side == WHITE ? two_plies_for(position, WHITE)
                                   : two_plies_for(position, BLACK);
}

/* The same code, compiled with the newer bit instructions. */
TARGET_AVX2 static uint64_t two_plies_with_bmi(const Position *position)
{
    return position->side == WHITE ? two_plies_for(position, WHITE)
                                   : two_plies_for(position, BLACK);
}

static uint64_t count_leaves(const Walk *walk, const Position *position, int depth);

static uint64_t count_afresh(const Walk *walk, const Position *position, int depth)
{
    uint64_t leaves = 0;
    MoveList list;

    if (depth == 2)
        return walk->two_plies(position);
    movegen_all(position, &list);
    for (int i = 0; i < list.count && !(walk->stop && *walk->stop); i++) {
        Position child;

        position_make(&child, position, list.moves[i]);
        leaves += count_leaves(walk, &child, depth - 1);
    }
    return leaves;
}

static uint64_t count_leaves(const Walk *walk, const Position *position, int depth)
{
    if (depth < 2)
        return depth == 0 ? 1 : (uint64_t)movegen_count(position);
    if (!walk->table)
        return count_afresh(walk, position, depth);

    Key key = random_stream(position->key, (uint64_t)depth).state;
    Remembered *slot = &walk->table[scale_to_range(key, walk->table_size)];
    uint64_t leaves = atomic_load_explicit(&slot->leaves, memory_order_relaxed);

    if ((atomic_load_explicit(&slot->key_xor_leaves, memory_order_relaxed) ^ leaves) != key) {
        leaves = count_afresh(walk, position, depth);
        atomic_store_explicit(&slot->leaves, leaves, memory_order_relaxed);
        atomic_store_explicit(&slot->key_xor_leaves, key ^ leaves, memory_order_relaxed);
    }
    return leaves;
}

static void count_root_moves(void *context, int thread)
{
    Walk *walk = context;
    PerftResult *result = walk->result;

    (void)thread;
    for (int i; (i = walk->next_root_move++) < result->moves.count;) {
        Position child;

        position_make(&child, walk->root, result->moves.moves[i]);
        result->leaves_after[i] = count_leaves(walk, &child, walk->depth - 1);
    }
}

bool perft_divide(PerftResult *result, const Position *position, int depth, PerftSettings settings,
                  Error *error)
{
    size_t table_bytes = (size_t)settings.hash_mb << 20;
    PerftResult counted = {.leaves = depth == 0};
    Walk walk = {.two_plies = cpu_has_avx2() ? two_plies_with_bmi : two_plies,
                 .table = table_bytes ? memory_allocate_aligned(table_bytes) : NULL,
                 .table_size = table_bytes / sizeof(Remembered),
                 .stop = settings.stop,
                 .root = position,
                 .depth = depth,
                 .result = &counted};

    if (table_bytes && !walk.table)
        return error_set(error, "there is no room for a hash table of %d MB", settings.hash_mb);
    if (depth > 0)
        movegen_all(position, &counted.moves);
    thread_run_all(int_max(settings.threads, 1), count_root_moves, &walk);
    memory_free_aligned(walk.table);
    if (settings.stop && *settings.stop)
        return error_set(error, "perft was stopped before it had finished");

    for (int i = 0; i < counted.moves.count; i++)
        counted.leaves += counted.leaves_after[i];
    *result = counted;
    return true;
}

uint64_t perft(const Position *position, int depth)
{
    PerftResult result;

    return perft_divide(&result, position, depth, (PerftSettings){0}, NULL) ? result.leaves : 0;
}
