/*
 * Turns an evaluation's own units into the pawns that players count in. It asks the evaluation
 * what a pawn, a knight, a rook and a queen are worth, so it stays right for any network.
 */
#pragma once

#include "eval/network.h"

enum { SCALE_POINTS = 5 };

typedef struct PawnScale {
    Score scores[SCALE_POINTS]; /* Rising: for level material, and for each of those four ahead. */
} PawnScale;

/* NULL measures the classical evaluation. */
bool pawn_scale_measure(PawnScale *out, const Network *network, Error *error);

/* Not for mate scores. */
int pawn_scale_centipawns(const PawnScale *scale, Score score);
