/* Static files that are built into a program with EMBED_FILE(). */
#pragma once

#include "board/base/compiler.h"

typedef struct Asset {
    const char *path; /* In a URL. NULL ends a table, and that entry is the page for a 404. */
    const char *file; /* Its extension gives the content type. */
    const uint8_t *start, *end;
} Asset;

typedef struct EntityTag {
    char text[16]; /* With its quotes. */
} EntityTag;

/* The table's last entry if no other has the path. */
const Asset *asset_find(const Asset *table, const char *path);

const char *asset_content_type(const Asset *asset);
EntityTag asset_entity_tag(const Asset *asset);

static inline size_t asset_size(const Asset *asset)
{
    return (size_t)(asset->end - asset->start);
}
