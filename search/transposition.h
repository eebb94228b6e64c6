/* The transposition table. Threads share it without locks: a torn entry fails its check. */
#pragma once

#include <stdatomic.h>

#include "board/base/thread_pool.h"
#include "board/move.h"
#include "board/zobrist.h"
#include "eval/score.h"

/* What a score says about the true value: at most, at least, or exactly that. */
typedef enum Bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct TtEntry {
    Move move;
    Score score; /* NO_SCORE with BOUND_NONE. */
    Score eval;  /* Static and uncorrected, or NO_SCORE. */
    int depth;   /* 0 for quiescence. */
    Bound bound;
    bool was_pv;
} TtEntry;

enum { CLUSTER_SLOTS = 3 };

typedef struct TtCluster {
    _Atomic uint64_t data[CLUSTER_SLOTS];
    _Atomic uint16_t check[CLUSTER_SLOTS]; /* 16 bits of the key, mixed with the data. */
    _Atomic uint16_t epoch;                /* The cluster is empty unless it is the table's. */
} TtCluster;

/* Start from {0}. */
typedef struct TranspositionTable {
    TtCluster *clusters;
    size_t count;
    int age;
    uint16_t epoch; /* Counts the clearings, which so take no time whatever the size. */
} TranspositionTable;

/* These four need all searching threads to be at rest. A failed resize keeps the old table. */
bool tt_resize(TranspositionTable *table, int megabytes, ThreadPool *pool, Error *error);
void tt_release(TranspositionTable *table);
void tt_clear(TranspositionTable *table, ThreadPool *pool);
void tt_new_search(TranspositionTable *table);

/* Mate scores are stored by distance from the position, and `ply` converts them to and fro. */
TtEntry tt_probe(const TranspositionTable *table, Key key, int ply);
void tt_store(TranspositionTable *table, Key key, int ply, TtEntry entry);

/* The thousandths that the present search has filled. */
int tt_hashfull(const TranspositionTable *table);

static inline TtCluster *tt_cluster(const TranspositionTable *table, Key key)
{
    return &table->clusters[scale_to_range(key, table->count)];
}

static inline void tt_prefetch(const TranspositionTable *table, Key key)
{
    __builtin_prefetch(tt_cluster(table, key));
}

/* Whether the entry's score settles which side of `threshold` the true value lies on. */
static inline bool tt_entry_decides(const TtEntry *entry, Score threshold)
{
    return entry->bound & (entry->score >= threshold ? BOUND_LOWER : BOUND_UPPER);
}
