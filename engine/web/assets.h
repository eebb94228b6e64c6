/* The pages, and the parts of cm-chessboard that they use, built into the program. */
#pragma once

#include "board/base/compiler.h"

typedef struct Asset {
    bool found; /* If not, the rest is the page that says so. */
    const uint8_t *bytes;
    size_t size;
    const char *content_type;
    char tag[16]; /* An ETag, with its quotes. */
} Asset;

Asset asset_at(const char *path);
