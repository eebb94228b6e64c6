/* A hash table from well-mixed 64-bit keys, such as those of positions, to array indices. */
#pragma once

#include "board/zobrist.h"

enum { NO_INDEX = -1 };

/* Start from {0}. */
typedef struct KeyMap {
    Key *keys;
    int *indices_plus_one; /* 0 marks a free slot. */
    size_t count, capacity;
} KeyMap;

void key_map_release(KeyMap *map);

/* NO_INDEX if the key is absent. */
int key_map_get(const KeyMap *map, Key key);

/* Adds or replaces. False if there is no memory. */
bool key_map_put(KeyMap *map, Key key, int index);
