/* A thread that forces a file to the disk after each write, so that the writer need not wait. */
#pragma once

#include "board/base/error.h"

typedef struct Flusher Flusher;

Flusher *flusher_create(const char *path, Error *error);
void flusher_destroy(Flusher *flusher);

/* Returns at once. Requests that come during a flush share the next one. */
void flusher_request(Flusher *flusher);
