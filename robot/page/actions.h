/* What a person can do on the page: each is checked against the snapshot, and handed on. */
#pragma once

#include "robot/page/exchange.h"

typedef struct PageAction {
    const char *name;
    const char *keys[5]; /* The fields of its body, up to a NULL. */

    /* With the exchange locked. The error's status starts as HTTP_BAD_REQUEST. */
    bool (*take)(Exchange *exchange, const cJSON *body, HttpError *error);
} PageAction;

/* NULL if there is none. */
const PageAction *page_action_named(const char *name);
