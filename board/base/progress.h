/* One self-replacing status line on standard error, shown only on a terminal. */
#pragma once

#include "board/base/compiler.h"

/* Start from {0}. One thread at a time. */
typedef struct Progress {
    int64_t shown_at_ms;
    int width;
} Progress;

/* Cheap to call often: it redraws a few times a second at most. */
void progress_show(Progress *progress, const char *format, ...) PRINTF_LIKE(2, 3);

/* Wipes the line; call it before printing anything else. */
void progress_clear(Progress *progress);
