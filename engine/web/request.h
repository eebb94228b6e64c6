/* The parts of an HTTP request that matter here, as plain memory. */
#pragma once

#include <string.h>

#include "engine/web/refusal.h"

typedef struct Request {
    const char *method, *path;
    const char *host, *origin, *fetch_site, *content_type, *authorization; /* NULL if missing. */
    const char *body;
    size_t body_size;
} Request;

static inline bool request_only_reads(const Request *request)
{
    return strcmp(request->method, "GET") == 0 || strcmp(request->method, "HEAD") == 0;
}
