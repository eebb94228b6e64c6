#include "board/perft/perft.h"

#include "board/base/interrupt.h"
#include "board/base/memory.h"
#include "board/base/random.h"
#include "board/base/thread_pool.h"
#include "board/movegen.h"
#include "board/perft/last_plies.h"

/* Threads share these without locks: a torn entry no longer gives back its key. */
typedef struct PerftEntry {
    _Atomic uint64_t check, low, high, depth;
} PerftEntry;

/* The first keeps the deepest count that came its way, and the second the latest. */
typedef struct PerftBucket {
    PerftEntry entries[2];
} PerftBucket;

typedef struct PerftRun {
    TwoPlyCounter two_plies;
    PerftBucket *table;
    size_t table_size;
    PerftSettings settings;
    const Position *root;
    int depth;

    /* The threads take the tree's second ply in order, so that root moves end in order. */
    pthread_mutex_t lock;
    PerftResult *result;
    int replies[MAX_MOVES], replies_left[MAX_MOVES];
    int next_move, next_reply, tasks, tasks_done;
} PerftRun;

static bool is_stopped(const PerftRun *run)
{
    return (run->settings.stop && *run->settings.stop) || interrupt_requested();
}

static uint64_t load(_Atomic uint64_t *field)
{
    return atomic_load_explicit(field, memory_order_relaxed);
}

static bool find_in(PerftBucket *bucket, Key key, LeafCount *leaves)
{
    for (PerftEntry *entry = bucket->entries; entry < bucket->entries + 2; entry++) {
        uint64_t low = load(&entry->low);
        uint64_t high = load(&entry->high);

        *leaves = (LeafCount)high << 64 | low;
        if ((load(&entry->check) ^ low ^ high) == key)
            return true;
    }
    return false;
}

static void store_in(PerftBucket *bucket, Key key, int depth, LeafCount leaves)
{
    PerftEntry *entry = &bucket->entries[(uint64_t)depth < load(&bucket->entries[0].depth)];

    atomic_store_explicit(&entry->low, (uint64_t)leaves, memory_order_relaxed);
    atomic_store_explicit(&entry->high, (uint64_t)(leaves >> 64), memory_order_relaxed);
    atomic_store_explicit(&entry->depth, (uint64_t)depth, memory_order_relaxed);
    atomic_store_explicit(&entry->check, key ^ (uint64_t)leaves ^ (uint64_t)(leaves >> 64),
                          memory_order_relaxed);
}

static Key key_for(const Position *position, int depth)
{
    return random_stream(position->key, (uint64_t)depth).state;
}

static PerftBucket *bucket_for(const PerftRun *run, Key key)
{
    return &run->table[scale_to_range(key, run->table_size)];
}

static LeafCount count_leaves(const PerftRun *run, const Position *position, int depth);

/* Each child is made one turn early, so that its bucket arrives while the one before is counted. */
static LeafCount count_children(const PerftRun *run, const Position *position, int depth)
{
    LeafCount leaves = 0;
    Position children[2];
    MoveList list;

    if (is_stopped(run))
        return 0;
    movegen_all(position, &list);
    for (int i = 0; i <= list.count; i++) {
        if (i < list.count) {
            position_make(&children[i % 2], position, list.moves[i]);
            if (run->table)
                __builtin_prefetch(bucket_for(run, key_for(&children[i % 2], depth - 1)));
        }
        if (i > 0)
            leaves = leaf_count_add(leaves, count_leaves(run, &children[(i - 1) % 2], depth - 1));
    }
    return leaves;
}

static LeafCount count_leaves(const PerftRun *run, const Position *position, int depth)
{
    if (depth < 2)
        return depth == 0 ? 1 : (unsigned)movegen_count(position);

    Key key = run->table ? key_for(position, depth) : 0;
    LeafCount leaves = 0;

    if (run->table && find_in(bucket_for(run, key), key, &leaves))
        return leaves;
    leaves = depth == 2 ? run->two_plies(position) : count_children(run, position, depth);
    if (run->table)
        store_in(bucket_for(run, key), key, depth, leaves);
    return leaves;
}

static LeafCount count_after_reply(const PerftRun *run, int move, int reply)
{
    Position position;
    MoveList replies;

    position_make(&position, run->root, run->result->moves.moves[move]);
    movegen_all(&position, &replies);
    position_play(&position, replies.moves[reply]);
    return count_leaves(run, &position, run->depth - 2);
}

static void note_finished_moves(PerftRun *run)
{
    PerftResult *result = run->result;

    while (result->finished < result->moves.count && run->replies_left[result->finished] == 0 &&
           result->leaves_after[result->finished] != TOO_MANY_LEAVES)
        result->leaves = leaf_count_add(result->leaves, result->leaves_after[result->finished++]);
    if (run->settings.on_progress)
        run->settings.on_progress(run->settings.context, result,
                                  (double)run->tasks_done / int_max(run->tasks, 1));
}

static void count_tasks(void *context, int thread)
{
    PerftRun *run = context;
    PerftResult *result = run->result;

    (void)thread;
    pthread_mutex_lock(&run->lock);
    while (run->next_move < result->moves.count) {
        int move = run->next_move;
        int reply = run->next_reply++;

        if (reply == run->replies[move]) {
            run->next_move++;
            run->next_reply = 0;
            continue;
        }
        pthread_mutex_unlock(&run->lock);

        LeafCount leaves = count_after_reply(run, move, reply);

        pthread_mutex_lock(&run->lock);
        if (is_stopped(run))
            break;
        result->leaves_after[move] = leaf_count_add(result->leaves_after[move], leaves);
        run->replies_left[move]--;
        run->tasks_done++;
        note_finished_moves(run);
    }
    pthread_mutex_unlock(&run->lock);
}

static void plan_tasks(PerftRun *run)
{
    PerftResult *result = run->result;

    if (run->depth > 0)
        movegen_all(run->root, &result->moves);
    for (int i = 0; i < result->moves.count; i++) {
        Position child;

        position_make(&child, run->root, result->moves.moves[i]);
        if (run->depth <= 2)
            result->leaves_after[i] = count_leaves(run, &child, run->depth - 1);
        else
            run->tasks += run->replies[i] = run->replies_left[i] = movegen_count(&child);
    }
    note_finished_moves(run);
}

bool perft_divide(PerftResult *result, const Position *position, int depth, PerftSettings settings,
                  Error *error)
{
    size_t table_bytes = (size_t)settings.hash_mb << 20;
    PerftRun run = {.two_plies = two_ply_counter(),
                    .table = table_bytes ? memory_allocate_aligned(table_bytes) : NULL,
                    .table_size = table_bytes / sizeof(PerftBucket),
                    .settings = settings,
                    .root = position,
                    .depth = depth,
                    .lock = PTHREAD_MUTEX_INITIALIZER,
                    .result = result};

    *result = (PerftResult){.leaves = depth == 0};
    if (table_bytes && !run.table)
        return error_set(error, "there is no room for a hash table of %d MB", settings.hash_mb);
    plan_tasks(&run);
    thread_run_all(int_max(settings.threads, 1), count_tasks, &run);
    memory_free_aligned(run.table);
    if (run.tasks_done < run.tasks)
        return error_set(error, "perft was stopped before it had finished");
    return (result->finished == result->moves.count && result->leaves != TOO_MANY_LEAVES) ||
           error_set(error, "the count does not fit in 128 bits");
}

uint64_t perft(const Position *position, int depth)
{
    PerftResult result;

    perft_divide(&result, position, depth, (PerftSettings){0}, NULL);
    return (uint64_t)result.leaves;
}
