/* A review as notes in the game's own PGN. */
#pragma once

#include "board/pgn/pgn.h"
#include "engine/analysis/review.h"

/*
 * Fills `out` with the source's tags, notes and variations, and the review's among them. What an
 * earlier review wrote is replaced, but a person's judgement of a move keeps its glyph.
 */
void review_to_pgn(PgnGame *out, const PgnGame *source, const Review *review);
