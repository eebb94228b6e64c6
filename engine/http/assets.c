#include "engine/http/assets.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "board/base/bytes.h"

const Asset *asset_find(const Asset *table, const char *path)
{
    while (table->path && strcmp(table->path, path) != 0)
        table++;
    return table;
}

const char *asset_content_type(const Asset *asset)
{
    static const char *const types[][2] = {{".html", "text/html; charset=utf-8"},
                                           {".css", "text/css; charset=utf-8"},
                                           {".js", "text/javascript; charset=utf-8"},
                                           {".svg", "image/svg+xml"}};
    const char *extension = strrchr(asset->file, '.');

    for (int i = 0; extension && i < LENGTH(types); i++) {
        if (strcmp(extension, types[i][0]) == 0)
            return types[i][1];
    }
    return "text/plain; charset=utf-8";
}

EntityTag asset_entity_tag(const Asset *asset)
{
    EntityTag tag;

    snprintf(tag.text, sizeof tag.text, "\"%08" PRIx32 "\"",
             bytes_crc32(asset->start, asset_size(asset)));
    return tag;
}
