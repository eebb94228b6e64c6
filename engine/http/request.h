/* The parts of an HTTP request that matter here, as plain memory. */
#pragma once

#include <string.h>
#include <strings.h>

#include "engine/http/status.h"
#include "engine/http/token.h"

typedef struct HttpRequest {
    const char *method, *path;
    const char *host, *origin, *fetch_site, *content_type, *authorization; /* NULL if missing. */
    const char *body;
    size_t body_size;
} HttpRequest;

/* The token of an "Authorization: Bearer" header, if it is one of SECRET_LENGTH. */
static inline Token http_bearer_token(const HttpRequest *request)
{
    const char *header = request->authorization;
    size_t length = strlen("Bearer ");

    return token_parse(header && strncasecmp(header, "Bearer ", length) == 0 ? header + length : "",
                       SECRET_LENGTH);
}

static inline bool http_is_read_only(const HttpRequest *request)
{
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}
