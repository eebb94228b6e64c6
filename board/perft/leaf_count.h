/* A number of leaves. With hashing, a count can pass 64 bits within seconds. */
#pragma once

#include "board/base/text.h"

__extension__ typedef unsigned __int128 LeafCount;

/* A sum that would be larger stays here. */
#define TOO_MANY_LEAVES (~(LeafCount)0)

static inline LeafCount leaf_count_add(LeafCount a, LeafCount b)
{
    return a + b < a ? TOO_MANY_LEAVES : a + b;
}

typedef struct LeafCountText {
    char text[40];
} LeafCountText;

LeafCountText leaf_count_format(LeafCount count);

/* Accepts decimal digits, and nothing else. */
bool leaf_count_parse(LeafCount *out, Word word);
