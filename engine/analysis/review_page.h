/* Reviews as one HTML page that loads nothing and runs no script. */
#pragma once

#include <stdio.h>

#include "board/base/file.h"
#include "board/pgn/pgn.h"
#include "engine/analysis/review.h"

extern const FileKind review_page_kind;

void review_page_begin(FILE *file, const char *title);

/* A complete review. `number` tells the page's games apart in its links. */
void review_page_add(FILE *file, const PgnGame *source, const Review *review, int64_t number);

void review_page_end(FILE *file);
