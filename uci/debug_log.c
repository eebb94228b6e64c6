#include "uci/debug_log.h"

#include <string.h>

#include "board/base/file.h"

#define OPENING_LINE "# Torres UCI log\n"

bool debug_log_open(DebugLog *log, const char *path, Error *error)
{
    static const FileKind kind = {.name = "a log of Torres", .start = OPENING_LINE};
    FILE *file = NULL;

    if (strcmp(path, "-") == 0)
        return error_set(error, "a log cannot go to standard output");
    if (*path && !file_may_replace(path, &kind, NULL, 0, error))
        return false;
    if (*path && !(file = fopen(path, "ab")))
        return error_from_errno(error, path);
    if (file) {
        fputs(OPENING_LINE, file);
        fflush(file);
    }
    pthread_mutex_lock(&log->lock);
    if (log->file)
        fclose(log->file);
    log->file = file;
    pthread_mutex_unlock(&log->lock);
    return true;
}

static void write_line(DebugLog *log, const char *direction, const char *line)
{
    if (!log)
        return;
    pthread_mutex_lock(&log->lock);
    if (log->file) {
        fprintf(log->file, "%s %s\n", direction, line);
        fflush(log->file);
    }
    pthread_mutex_unlock(&log->lock);
}

void debug_log_input(DebugLog *log, const char *line)
{
    write_line(log, ">>", line);
}

void debug_log_output(DebugLog *log, const char *line)
{
    write_line(log, "<<", line);
}
