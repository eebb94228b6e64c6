/* Memory for big tables and for vector kernels. */
#pragma once

#include <stddef.h>

enum { CACHE_LINE = 64 };

/* Zeroed and aligned to a cache line; big blocks ask for huge pages. NULL if there is no room. */
void *memory_allocate_aligned(size_t size);

/* The same, but not zeroed: for a caller that shares that work among threads. */
void *memory_reserve_aligned(size_t size);
void memory_free_aligned(void *block);

/* The machine's memory in bytes, or SIZE_MAX if the system does not tell. */
size_t memory_installed(void);

/*
 * Returns `array`, moved if need be, with room for `needed` items, and updates `capacity`.
 * Returns NULL if there is no room, and then the old array is still valid.
 */
void *memory_grow(void *array, size_t *capacity, size_t needed, size_t item_size);
