/* A finished review as the review page reads it. docs/web-api.md gives the fields. */
#pragma once

#include "engine/analysis/puzzles.h"
#include "engine/analysis/review.h"

/* For the caller to free(), or NULL for lack of memory. Any thread may call it. */
char *review_json(const Review *review, const Puzzles *puzzles);
