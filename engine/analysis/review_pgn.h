/* A review as notes in the game's own PGN. */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/analysis/review.h"

/*
 * Fills `out` with the source's tags, notes and variations, and the review's among them. Only
 * what an earlier review by Torres wrote, and nobody has changed since, is replaced.
 */
void review_to_pgn(PgnGame *out, const PgnGame *source, const Review *review);
