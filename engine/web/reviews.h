/* Reviews of finished games: made one at a time in the background, and kept in the store. */
#pragma once

#include "engine/web/job_queue.h"
#include "engine/web/store.h"

enum { MAX_PENDING_REVIEWS = 32 };

typedef struct Reviews Reviews;

/* Destroy the queue first, then this, and then the store. */
Reviews *reviews_create(Store *store, JobQueue *queue, Error *error);
void reviews_destroy(Reviews *reviews);

/*
 * JSON for the caller to free(): the review, or how far it has come. With `start`, one that nobody
 * has asked for yet is queued.
 */
char *reviews_get(Reviews *reviews, const WebGame *web_game, bool start, HttpError *error);
