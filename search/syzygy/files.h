/* Inspects Syzygy files before Fathom sees them, since it trusts every byte. */
#pragma once

#include "board/base/error.h"

typedef struct TableFiles {
    int count;
    int verified; /* By their checksum. The rest have only the right kind of size and start. */
} TableFiles;

/*
 * `path` is a list of folders separated by ':'. Checksums are verified from the fewest men up,
 * for files of up to 64 MiB and for a few seconds in all, which covers the tables of five men.
 */
bool table_files_inspect(TableFiles *found, const char *path, Error *error);
