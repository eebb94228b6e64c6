#include "board/base/progress.h"

#include <stdarg.h>

#include "board/base/clock.h"
#include "board/base/file.h"

enum { REDRAW_MS = 200, COLUMNS = 80 };

void progress_show(Progress *progress, const char *format, ...)
{
    int64_t now_ms = clock_now_ms();

    if (now_ms - progress->shown_at_ms < REDRAW_MS)
        return;
    progress->shown_at_ms = now_ms;
    if (!file_is_terminal(stderr))
        return;

    char line[COLUMNS];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress->width = fprintf(stderr, "\r%-*s", progress->width, line) - 1;
}

void progress_clear(Progress *progress)
{
    if (progress->width > 0)
        fprintf(stderr, "\r%*s\r", progress->width, "");
    progress->width = 0;
}
