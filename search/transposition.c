#include "search/transposition.h"

#include <string.h>

#include "board/base/memory.h"

enum { AGES = 32, DEPTH_PER_AGE = 4, DEPTH_WORTH_KEEPING = 4 };

typedef union TtSlot {
    uint64_t bits; /* 0 when empty. */
    struct {
        Move move;
        int16_t score, eval;
        uint8_t depth;
        uint8_t flags; /* The bound in two bits, then was_pv, then the age. */
    };
} TtSlot;

static int age_of(TtSlot slot)
{
    return slot.flags >> 3;
}

static uint16_t check_for(Key key, TtSlot slot)
{
    uint64_t halves = slot.bits ^ slot.bits >> 32;

    return (uint16_t)(key ^ halves ^ halves >> 16);
}

static TtSlot slot_at(const TtCluster *cluster, int index)
{
    return (TtSlot){atomic_load_explicit(&cluster->data[index], memory_order_relaxed)};
}

static bool holds(const TtCluster *cluster, int index, Key key, TtSlot slot)
{
    return atomic_load_explicit(&cluster->check[index], memory_order_relaxed) ==
               check_for(key, slot) &&
           slot.bits;
}

typedef struct Wipe {
    const TranspositionTable *table;
    size_t parts;
} Wipe;

static void wipe_part(void *context, int index)
{
    const Wipe *wipe = context;
    size_t first = wipe->table->count * (size_t)index / wipe->parts;
    size_t end = wipe->table->count * (size_t)(index + 1) / wipe->parts;

    memset(wipe->table->clusters + first, 0, (end - first) * sizeof(TtCluster));
}

static void wipe(const TranspositionTable *table, ThreadPool *pool)
{
    thread_pool_run(pool, wipe_part, &(Wipe){table, (size_t)thread_pool_size(pool)});
}

bool tt_resize(TranspositionTable *table, int megabytes, ThreadPool *pool, Error *error)
{
    size_t bytes = (size_t)megabytes << 20;
    TtCluster *clusters = memory_reserve_aligned(bytes);

    if (!clusters)
        return error_set(error, "there is no room for a hash table of %d MB", megabytes);
    tt_release(table);
    *table = (TranspositionTable){.clusters = clusters, .count = bytes / sizeof *clusters};
    wipe(table, pool);
    return true;
}

void tt_release(TranspositionTable *table)
{
    memory_free_aligned(table->clusters);
    *table = (TranspositionTable){0};
}

void tt_clear(TranspositionTable *table, ThreadPool *pool)
{
    table->age = 0;
    if (++table->epoch == 0)
        wipe(table, pool);
}

static bool is_current(const TranspositionTable *table, const TtCluster *cluster)
{
    return atomic_load_explicit(&cluster->epoch, memory_order_relaxed) == table->epoch;
}

void tt_new_search(TranspositionTable *table)
{
    table->age = (table->age + 1) % AGES;
}

/* Moves a proven result `plies` further away. */
static Score further_by(Score score, int plies)
{
    if (score == NO_SCORE || !score_is_decisive(score))
        return score;
    return score > 0 ? int_max(score - plies, SCORE_WIN_BOUND)
                     : int_min(score + plies, -SCORE_WIN_BOUND);
}

TtEntry tt_probe(const TranspositionTable *table, Key key, int ply)
{
    const TtCluster *cluster = tt_cluster(table, key);

    for (int i = 0; i < CLUSTER_SLOTS; i++) {
        TtSlot slot = slot_at(cluster, i);

        if (holds(cluster, i, key, slot) && is_current(table, cluster))
            return (TtEntry){.move = slot.move,
                             .score = further_by(slot.score, ply),
                             .eval = slot.eval,
                             .depth = slot.depth,
                             .bound = (Bound)(slot.flags & 3),
                             .was_pv = slot.flags & 4};
    }
    return (TtEntry){.score = NO_SCORE, .eval = NO_SCORE};
}

static int worth_of(const TranspositionTable *table, TtSlot slot)
{
    int searches_ago = (table->age - age_of(slot)) & (AGES - 1);

    return slot.bits ? slot.depth - DEPTH_PER_AGE * searches_ago : INT32_MIN;
}

static bool supersedes(const TranspositionTable *table, const TtEntry *entry, TtSlot old)
{
    return entry->bound == BOUND_EXACT || age_of(old) != table->age ||
           entry->depth + DEPTH_WORTH_KEEPING + 2 * entry->was_pv > old.depth;
}

void tt_store(TranspositionTable *table, Key key, int ply, TtEntry entry)
{
    TtCluster *cluster = tt_cluster(table, key);
    int victim = 0;
    int least_worth = INT32_MAX;

    if (UNLIKELY(!is_current(table, cluster))) {
        for (int i = 0; i < CLUSTER_SLOTS; i++)
            atomic_store_explicit(&cluster->data[i], 0, memory_order_relaxed);
        atomic_store_explicit(&cluster->epoch, table->epoch, memory_order_relaxed);
    }
    for (int i = 0; i < CLUSTER_SLOTS; i++) {
        TtSlot old = slot_at(cluster, i);

        if (holds(cluster, i, key, old)) {
            if (!supersedes(table, &entry, old))
                return;
            /* A fail-low finds no move, and the old one is still best. */
            if (entry.move == NO_MOVE)
                entry.move = old.move;
            victim = i;
            break;
        }
        if (worth_of(table, old) < least_worth) {
            least_worth = worth_of(table, old);
            victim = i;
        }
    }

    TtSlot slot = {.move = entry.move,
                   .score = (int16_t)further_by(entry.score, -ply),
                   .eval = (int16_t)entry.eval,
                   .depth = (uint8_t)entry.depth,
                   .flags = (uint8_t)((int)entry.bound | entry.was_pv << 2 | table->age << 3)};

    atomic_store_explicit(&cluster->data[victim], slot.bits, memory_order_relaxed);
    atomic_store_explicit(&cluster->check[victim], check_for(key, slot), memory_order_relaxed);
}

int tt_hashfull(const TranspositionTable *table)
{
    int used = 0;

    for (int i = 0; i < 1000; i++) {
        const TtCluster *cluster = &table->clusters[i / CLUSTER_SLOTS];
        TtSlot slot = slot_at(cluster, i % CLUSTER_SLOTS);

        used += slot.bits && age_of(slot) == table->age && is_current(table, cluster);
    }
    return used;
}
