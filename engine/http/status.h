/* HTTP statuses, and the error that pairs one with words for the page to show. */
#pragma once

#include "board/base/error.h"

typedef enum HttpStatus {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_ACCEPTED = 202,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_METHOD_NOT_ALLOWED = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_UNSUPPORTED_MEDIA_TYPE = 415,
    HTTP_TOO_MANY_REQUESTS = 429,
    HTTP_UNAVAILABLE = 503
} HttpStatus;

typedef struct HttpError {
    HttpStatus status;
    Error cause;
} HttpError;

/* For a cause that another call has just filled. Returns false. */
static inline bool http_fail_as(HttpError *error, HttpStatus status)
{
    error->status = status;
    return false;
}

/* Takes a format, as error_set() does, and is false. */
#define HTTP_FAIL(error, status, ...) \
    (error_set(&(error)->cause, __VA_ARGS__), http_fail_as(error, status))

static inline bool http_out_of_memory(HttpError *error)
{
    return HTTP_FAIL(error, HTTP_UNAVAILABLE, "the server is out of memory");
}
