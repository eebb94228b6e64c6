/* Repeatable pseudo-random numbers (SplitMix64). Not for secrets: those use arc4random_buf(). */
#pragma once

#include "board/base/compiler.h"

typedef struct Random {
    uint64_t state;
} Random;

static inline uint64_t random_next(Random *random)
{
    uint64_t bits = random->state += 0x9E3779B97F4A7C15;

    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
}

/* One seed gives many unrelated streams, such as one for each game of a match. */
static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    Random mixer = {seed};

    mixer.state = random_next(&mixer) + stream;
    return (Random){random_next(&mixer)};
}

/* 0 to count - 1. */
static inline int random_below(Random *random, int count)
{
    return (int)scale_to_range(random_next(random), (uint64_t)count);
}

/* From 0 up to but not including 1. */
static inline double random_unit(Random *random)
{
    return (double)(random_next(random) >> 11) * 0x1p-53;
}

/* Mean 0, standard deviation 1. */
double random_normal(Random *random);

/* A different non-negative seed each time, for when the user gave none. */
int64_t random_fresh_seed(void);
