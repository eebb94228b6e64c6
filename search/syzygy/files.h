/* Inspects Syzygy files before Fathom sees them, since it trusts every byte. */
#pragma once

#include "board/base/error.h"
#include "board/base/text_buffer.h"

enum { TABLEBASE_MAX_PIECES = 7 };

typedef struct SyzygyFile {
    char *path;
    char material[TABLEBASE_MAX_PIECES + 2]; /* "KRvKN" */
    int64_t size;
    bool is_wdl;
} SyzygyFile;

typedef struct SyzygyFiles {
    SyzygyFile *items;
    size_t count, capacity;
    int verified;       /* By their checksum. */
    TextBuffer folders; /* With no empty one, which Fathom would read beyond its string for. */
} SyzygyFiles;

/*
 * `path` is a list of folders separated by PATH_LIST_SEPARATOR. Checksums are verified from the
 * fewest pieces up, for files of up to 64 MiB and for a few seconds in all, which covers the tables
 * of five pieces.
 */
bool syzygy_files_inspect(SyzygyFiles *found, const char *path, Error *error);
void syzygy_files_release(SyzygyFiles *files);

/* Whether the file is still there, and of the same size. */
bool syzygy_file_is_unchanged(const SyzygyFile *file, Error *error);
