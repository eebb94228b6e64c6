/* Folders: making one, and listing its files. */
#pragma once

#include "board/base/file.h"

#ifdef _WIN32
#define PATH_LIST_SEPARATOR ";"
#else
#define PATH_LIST_SEPARATOR ":"
#endif

typedef struct FilePath {
    char text[PATH_SIZE];
} FilePath;

/* "FOLDER/NAME", or "" if that is too long, which every use then refuses. */
FilePath folder_path(const char *folder, const char *name);

/* Succeeds if the folder is there already. Its parent must be. */
bool folder_create(const char *path, Error *error);

/* Visits the ordinary files, and links to them, in no set order, until `visit` fails. */
bool folder_visit(const char *path,
                  bool (*visit)(void *context, const char *name, int64_t size, Error *error),
                  void *context, Error *error);
