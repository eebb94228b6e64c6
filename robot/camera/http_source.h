/* Fetches the frames behind a URL with libcurl, still encoded. One thread uses it at a time. */
#pragma once

#include "board/base/error.h"
#include "board/base/text_buffer.h"

enum { HTTP_MAX_FRAME_BYTES = 16 << 20 };

typedef struct HttpSource HttpSource;

/* Checks the URL, but does not connect yet. No error repeats any of it. */
HttpSource *http_source_create(const char *url, int timeout_ms, Error *error);
void http_source_destroy(HttpSource *source);

/* "host:port". Any other part of a URL may hold a password. */
const char *http_source_name(const HttpSource *source);

typedef enum Fetch { FETCH_PENDING, FETCH_FRAME, FETCH_FAILED } Fetch;

/*
 * Makes a request unless one is under way, and waits a moment for more of its answer. A frame is
 * swapped into `frame`. A request fails once `timeout_ms` pass without a whole frame.
 */
Fetch http_source_fetch(HttpSource *source, TextBuffer *frame, Error *error);

/* Whether a request is under way: always for a sound stream, but not between snapshots. */
bool http_source_is_busy(const HttpSource *source);
