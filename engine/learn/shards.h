/*
 * The sample files of a learning folder: the loop's own in games/, and any that others put in the
 * folder itself. A file is read once, and again from where it ended if it grows.
 */
#pragma once

#include "board/base/folder.h"
#include "eval/network.h"

#define OWN_SHARDS "games"

typedef struct Shard {
    char name[sizeof OWN_SHARDS + 256]; /* From the folder. */
    int64_t size;                       /* When it was last read. */
    int64_t end;                        /* Of its last sound game. */
    int64_t positions;                  /* 0 if it is of no use. */
    int64_t first_game;                 /* Its fingerprint, which gives a copy away. */

    /* Sums over the positions, of what made them. */
    double network_positions, sqrt_nodes_sum;

    int64_t new_from;          /* The byte that the first pass has reached. It is not stored. */
    bool present, has_changed; /* At the last scan. */
} Shard;

/* Start from {0}, and free() the items. The oldest is first. */
typedef struct Shards {
    Shard *items;
    size_t count, capacity;
    bool was_scanned; /* A skipped file is tried again at the first scan, and when another goes. */
} Shards;

/* A zeroed one at the end, or NULL if there is no memory. */
Shard *shards_add(Shards *shards);

typedef struct ShardScan {
    const char *folder;
    NetworkTotals *totals; /* Gains the games that are found. */
    int64_t usual_nodes;   /* Assumed for games that do not record theirs. */
    void (*warn)(void *context, const char *message);
    void *context;
} ShardScan;

/* Reads what is new and forgets what is gone. A damaged file is warned of, and is no failure. */
bool shards_scan(Shards *shards, const ShardScan *scan, Error *error);

/*
 * Deletes the oldest until the rest take at most `bytes`, and returns whether they do. It spares
 * the last of the loop's own, files that it could not use, and unless `others_too` all of others'.
 */
bool shards_prune(Shards *shards, const char *folder, int64_t bytes, bool others_too);

int64_t shards_positions(const Shards *shards);
