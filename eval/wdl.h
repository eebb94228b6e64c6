/* What a score means: chances of winning, drawing and losing, and centipawns. */
#pragma once

#include "eval/score.h"

enum { WDL_LOW_MATERIAL = 16, WDL_FULL_MATERIAL = 78 }; /* In the points of position_material(). */

/*
 * The chance of a win is a logistic curve that passes one half at the score `midpoint` and has
 * the width `spread`. Each is given for WDL_LOW_MATERIAL and WDL_FULL_MATERIAL, and is linear
 * between them.
 */
typedef struct WdlModel {
    int midpoint[2], spread[2];
} WdlModel;

/* In thousandths, for the side to move; they add up to 1000. */
typedef struct Wdl {
    int win, draw, loss;
} Wdl;

double wdl_win_chance(const WdlModel *model, Score score, int material);
Wdl wdl_of(const WdlModel *model, Score score, int material);

/* 100 is the middlegame advantage that wins half of the games. Not for mate scores. */
int wdl_centipawns(const WdlModel *model, Score score);

/* The way back from a score that was shown. It is never a decisive one. */
Score wdl_score_of_pawns(const WdlModel *model, double pawns);
