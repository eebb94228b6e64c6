/* The transposition table. Threads share it without locks: a torn entry fails its check. */
#pragma once

#include <stdatomic.h>

#include "board/base/error.h"
#include "board/move.h"
#include "board/zobrist.h"
#include "eval/score.h"

/* What a score says about the true value: at most, at least, or exactly that. */
typedef enum Bound { BOUND_NONE, BOUND_UPPER, BOUND_LOWER, BOUND_EXACT } Bound;

typedef struct Entry {
    Move move;
    Score score; /* NO_SCORE with BOUND_NONE. */
    Score eval;  /* Static and uncorrected, or NO_SCORE. */
    int depth;   /* 0 for quiescence. */
    Bound bound;
    bool was_pv;
} Entry;

enum { CLUSTER_SLOTS = 3 };

typedef struct Cluster {
    _Atomic uint64_t data[CLUSTER_SLOTS];
    _Atomic uint16_t check[CLUSTER_SLOTS]; /* 16 bits of the key, mixed with the data. */
} Cluster;

/* Start from {0}. */
typedef struct Table {
    Cluster *clusters;
    size_t count;
    int age;
} Table;

/* These four need all searching threads to be at rest. A failed resize keeps the old table. */
bool table_resize(Table *table, int megabytes, Error *error);
void table_release(Table *table);
void table_clear(Table *table);
void table_begin_search(Table *table);

/* Mate scores are stored by distance from the position, and `ply` converts them to and fro. */
Entry table_probe(const Table *table, Key key, int ply);
void table_store(Table *table, Key key, int ply, Entry entry);

/* The thousandths that the present search has filled. */
int table_fullness(const Table *table);

static inline Cluster *table_cluster(const Table *table, Key key)
{
    return &table->clusters[scale_to_range(key, table->count)];
}

static inline void table_prefetch(const Table *table, Key key)
{
    __builtin_prefetch(table_cluster(table, key));
}

/* Whether the entry's score settles which side of `threshold` the true value lies on. */
static inline bool entry_decides(const Entry *entry, Score threshold)
{
    return entry->bound & (entry->score >= threshold ? BOUND_LOWER : BOUND_UPPER);
}
