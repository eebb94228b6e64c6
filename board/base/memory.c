#include "board/base/memory.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <malloc.h>
#include <windows.h>

static void *allocate(size_t size)
{
    return _aligned_malloc(size, CACHE_LINE);
}

void memory_free_aligned(void *block)
{
    _aligned_free(block);
}

size_t memory_installed(void)
{
    MEMORYSTATUSEX status = {.dwLength = sizeof status};

    return GlobalMemoryStatusEx(&status) ? (size_t)status.ullTotalPhys : SIZE_MAX;
}

#else
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include "board/base/compiler.h"

enum { HUGE_PAGE = 2 << 20 };

#ifdef M_MMAP_THRESHOLD
/* Left to itself glibc raises this threshold, and then keeps each freed hash table in its heap. */
AT_START_UP static void return_big_blocks_to_the_system(void)
{
    mallopt(M_MMAP_THRESHOLD, HUGE_PAGE);
}
#endif

static void *allocate(size_t size)
{
    size_t alignment = size >= HUGE_PAGE / 2 ? HUGE_PAGE : CACHE_LINE;
    size_t rounded = (size + alignment - 1) / alignment * alignment;
    void *block = aligned_alloc(alignment, rounded);

#ifdef MADV_HUGEPAGE
    if (block && alignment == HUGE_PAGE)
        madvise(block, rounded, MADV_HUGEPAGE);
#endif
    return block;
}

void memory_free_aligned(void *block)
{
    free(block);
}

size_t memory_installed(void)
{
    long pages = sysconf(_SC_PHYS_PAGES);

    return pages > 0 ? (size_t)pages * (size_t)sysconf(_SC_PAGESIZE) : SIZE_MAX;
}
#endif

void *memory_reserve_aligned(size_t size)
{
    /* A system that promises more than it has would kill the program when the block is zeroed. */
    return size <= memory_installed() / 8 * 7 ? allocate(size) : NULL;
}

void *memory_allocate_aligned(size_t size)
{
    void *block = memory_reserve_aligned(size);

    return block ? memset(block, 0, size) : NULL;
}

void *memory_grow(void *array, size_t *capacity, size_t needed, size_t item_size)
{
    if (array && needed <= *capacity)
        return array;
    if (needed > SIZE_MAX / 4 / item_size)
        return NULL;

    size_t larger = needed + needed / 2 + 16;
    void *moved = realloc(array, larger * item_size);

    if (moved)
        *capacity = larger;
    return moved;
}
