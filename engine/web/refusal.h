/* Why a request is not granted: an HTTP status, and words that the page shows. */
#pragma once

#include "board/base/error.h"

typedef enum HttpStatus {
    HTTP_OK = 200,
    HTTP_CREATED = 201,
    HTTP_NOT_MODIFIED = 304,
    HTTP_BAD_REQUEST = 400,
    HTTP_FORBIDDEN = 403,
    HTTP_NOT_FOUND = 404,
    HTTP_WRONG_METHOD = 405,
    HTTP_CONFLICT = 409,
    HTTP_TOO_LARGE = 413,
    HTTP_WRONG_TYPE = 415,
    HTTP_TOO_MANY = 429,
    HTTP_UNAVAILABLE = 503
} HttpStatus;

typedef struct Refusal {
    HttpStatus status;
    Error error;
} Refusal;

/* For an error that another call has just filled. Returns false. */
static inline bool refuse_as(Refusal *refusal, HttpStatus status)
{
    refusal->status = status;
    return false;
}

/* Takes a format, as error_set() does, and is false. */
#define REFUSE(refusal, status, ...) \
    (error_set(&(refusal)->error, __VA_ARGS__), refuse_as(refusal, status))

static inline bool refuse_for_memory(Refusal *refusal)
{
    return REFUSE(refusal, HTTP_UNAVAILABLE, "the server is out of memory");
}
