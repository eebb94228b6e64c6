/* Evaluation and search as a first course teaches them, written to be read rather than to win. */
#pragma once

#include "board/position.h"
#include "eval/score.h"

/* Each is for the side to move, with a pawn worth 100. */
Score textbook_material(const Position *position);
Score textbook_location(const Position *position);
Score textbook_combined(const Position *position);

typedef struct TextbookSearch {
    Score (*evaluate)(void *context, const Position *position);
    bool (*must_stop)(void *context); /* Asked now and then; may be NULL. */
    void *context;
    int64_t nodes;
    bool stopped; /* Once it is set, the values mean nothing. */
} TextbookSearch;

/*
 * The value for the side to move, `ply` plies from the root, when both play their best for
 * `depth` more. Mate and stalemate count at any depth; repetitions are not seen.
 */
Score textbook_minimax(TextbookSearch *search, const Position *position, int depth, int ply);

/* The same value if it lies between alpha and beta; otherwise the bound that it passes. */
Score textbook_alpha_beta(TextbookSearch *search, const Position *position, int depth, int ply,
                          Score alpha, Score beta);
