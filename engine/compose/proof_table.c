#include "engine/compose/proof_table.h"

#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "board/base/memory.h"

/* A pair that two threads have torn no longer gives back its key. */
typedef struct ProofSlot {
    _Atomic uint64_t key_xor_data, data;
} ProofSlot;

typedef union ProofData {
    struct {
        Proof proof;
        uint32_t generation;
    };
    uint64_t bits;
} ProofData;

typedef struct ProofBucket {
    ProofSlot slots[CACHE_LINE / sizeof(ProofSlot)];
} ProofBucket;

struct ProofTable {
    ProofBucket *buckets;
    size_t count;
    uint32_t generation; /* Slots of any other are empty. */
};

ProofTable *proof_table_create(int megabytes, Error *error)
{
    size_t bytes = (size_t)megabytes << 20;
    ProofTable *table = malloc(sizeof *table);
    ProofBucket *buckets = table ? memory_allocate_aligned(bytes) : NULL;

    if (!buckets) {
        free(table);
        error_set(error, "there is no room for a proof table of %d MB", megabytes);
        return NULL;
    }
    *table = (ProofTable){buckets, bytes / sizeof(ProofBucket), 1};
    return table;
}

void proof_table_destroy(ProofTable *table)
{
    if (table)
        memory_free_aligned(table->buckets);
    free(table);
}

void proof_table_clear(ProofTable *table)
{
    table->generation++;
}

static ProofBucket *bucket_of(const ProofTable *table, Key key)
{
    return &table->buckets[scale_to_range(key, table->count)];
}

static ProofData read_slot(const ProofSlot *slot, Key *key)
{
    ProofData data = {.bits = atomic_load_explicit(&slot->data, memory_order_relaxed)};

    *key = atomic_load_explicit(&slot->key_xor_data, memory_order_relaxed) ^ data.bits;
    return data;
}

void proof_table_prefetch(const ProofTable *table, Key key)
{
    __builtin_prefetch(bucket_of(table, key));
}

Proof proof_table_find(const ProofTable *table, Key key)
{
    const ProofBucket *bucket = bucket_of(table, key);

    for (int i = 0; i < LENGTH(bucket->slots); i++) {
        Key found = 0;
        ProofData data = read_slot(&bucket->slots[i], &found);

        if (found == key && data.generation == table->generation)
            return data.proof;
    }
    return (Proof){.at_most = NEVER_MATED};
}

void proof_table_store(ProofTable *table, Key key, Proof proof)
{
    ProofBucket *bucket = bucket_of(table, key);
    ProofSlot *victim = bucket->slots;
    ProofData fresh = {.proof = proof, .generation = table->generation};

    for (int i = 0, least_work = INT_MAX; i < LENGTH(bucket->slots); i++) {
        Key found = 0;
        ProofData data = read_slot(&bucket->slots[i], &found);
        int work = found == key || data.generation != table->generation ? -1 : data.proof.at_least;

        if (work < least_work) {
            least_work = work;
            victim = &bucket->slots[i];
        }
    }
    atomic_store_explicit(&victim->data, fresh.bits, memory_order_relaxed);
    atomic_store_explicit(&victim->key_xor_data, key ^ fresh.bits, memory_order_relaxed);
}
