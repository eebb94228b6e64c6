#include "board/base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "board/base/text.h"

bool error_set(Error *error, const char *format, ...)
{
    if (!error)
        return false;

    Error fresh; /* An argument may point into the old message. */
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    text_make_printable(fresh.message);
    *error = fresh;
    return false;
}

bool error_prefix(Error *error, const char *format, ...)
{
    if (!error)
        return false;

    char place[ERROR_SIZE / 2];
    va_list arguments;

    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    return error_set(error, "%s: %s", place, error->message);
}

bool error_from_errno(Error *error, const char *path)
{
    return error_set(error, "%.300s: %s", path, strerror(errno));
}
