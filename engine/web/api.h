/* The routes under /api/, from a request in memory to a reply in memory. docs/web.md lists them. */
#pragma once

#include "engine/web/hall.h"
#include "engine/web/request.h"

typedef struct Reply {
    HttpStatus status;
    const char *content_type;
    char *body;         /* For the caller to free(). NULL for a stream, or if memory ran out. */
    char file_name[40]; /* For a download. */
    const char *allow;  /* With HTTP_WRONG_METHOD, the methods that the route takes. */
    Room *stream_of;    /* The room whose events are asked for, */
    Sides sides;        /* and the seats of whoever asks. */
} Reply;

bool api_owns(const char *path);

/* How many requests this one counts as, for the rate limit. */
int api_cost(const Request *request);

Reply api_answer(Hall *hall, const Request *request, int64_t now_ms);

Reply reply_refusing(const Refusal *refusal);
Reply reply_wrong_method(const char *allow);
