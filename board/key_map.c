#include "board/key_map.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256 };

void key_map_release(KeyMap *map)
{
    free(map->keys);
    free(map->indices_plus_one);
    *map = (KeyMap){0};
}

/* The slot that has the key, or else the free one where it belongs. */
static size_t slot_of(const KeyMap *map, Key key)
{
    size_t slot = key & (map->capacity - 1);

    while (map->indices_plus_one[slot] && map->keys[slot] != key)
        slot = (slot + 1) & (map->capacity - 1);
    return slot;
}

int key_map_get(const KeyMap *map, Key key)
{
    return map->capacity ? map->indices_plus_one[slot_of(map, key)] - 1 : NO_INDEX;
}

static void store(KeyMap *map, Key key, int index)
{
    size_t slot = slot_of(map, key);

    map->count += !map->indices_plus_one[slot];
    map->keys[slot] = key;
    map->indices_plus_one[slot] = index + 1;
}

static bool grow(KeyMap *map)
{
    size_t capacity = map->capacity ? 2 * map->capacity : FIRST_CAPACITY;
    KeyMap larger = {calloc(capacity, sizeof(Key)), calloc(capacity, sizeof(int)), 0, capacity};

    if (!larger.keys || !larger.indices_plus_one) {
        key_map_release(&larger);
        return false;
    }
    for (size_t slot = 0; slot < map->capacity; slot++) {
        if (map->indices_plus_one[slot])
            store(&larger, map->keys[slot], map->indices_plus_one[slot] - 1);
    }
    free(map->keys);
    free(map->indices_plus_one);
    map->keys = larger.keys;
    map->indices_plus_one = larger.indices_plus_one;
    map->capacity = capacity;
    return true;
}

bool key_map_put(KeyMap *map, Key key, int index)
{
    if (4 * map->count >= 3 * map->capacity && !grow(map))
        return false;
    store(map, key, index);
    return true;
}
