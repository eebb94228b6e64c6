/* What a handler answers, as plain memory. */
#pragma once

#include "engine/http/status.h"
#include "engine/http/stream.h"

typedef struct HttpResponse {
    HttpStatus status;
    const char *content_type;
    char *body;         /* The server frees it. NULL for a stream, or if memory ran out. */
    size_t body_size;   /* 0 if the body is a string. */
    HttpStream *stream; /* In place of a body. The server closes it. */
    char file_name[40]; /* Makes it a download. */
    const char *allow;  /* With HTTP_METHOD_NOT_ALLOWED, the methods that the route takes. */
} HttpResponse;

/* Takes over the body. */
HttpResponse http_json_response(HttpStatus status, char *body);

/* Server-sent events: each string of the stream, which must be one line, is an event's data. */
HttpResponse http_event_response(HttpStream *stream);

/* Both have the body {"error": "..."}. */
HttpResponse http_error_response(const HttpError *error);
HttpResponse http_method_not_allowed(const char *allow);
