/* Hints to the compiler, and the small arithmetic helpers that every folder uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For a function that is specialised by constant arguments, as a template would be. */
#if defined(__OPTIMIZE__) && !defined(SANITIZING)
#define ALWAYS_INLINE inline __attribute__((always_inline))
#else /* Unoptimised or instrumented, the copies would only take minutes to compile. */
#define ALWAYS_INLINE inline
#endif
#define NEVER_INLINE __attribute__((noinline))
#define UNROLL _Pragma("GCC unroll 16") /* Before a short loop of constant length. */
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)

/* Runs before main(), to fill a table that is constant from then on. */
#define AT_START_UP __attribute__((constructor))

#ifdef _WIN32
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#else
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#endif

#define LENGTH(array) ((int)(sizeof(array) / sizeof((array)[0])))

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_min(int_max(value, low), high);
}

static inline int64_t int64_min(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t int64_max(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Maps a well-mixed 64-bit value evenly onto 0..count-1, without a division. */
static inline uint64_t scale_to_range(uint64_t value, uint64_t count)
{
    __extension__ typedef unsigned __int128 Wide;

    return (uint64_t)(((Wide)value * count) >> 64);
}
