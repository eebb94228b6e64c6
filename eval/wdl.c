#include "eval/wdl.h"

#include <math.h>

enum { MIDDLEGAME_MATERIAL = 58, TABLEBASE_CENTIPAWNS = 20000 };

static double interpolate(const int ends[2], int material)
{
    int above_few = int_clamp(material, WDL_LOW_MATERIAL, WDL_FULL_MATERIAL) - WDL_LOW_MATERIAL;

    return ends[0] +
           (double)(ends[1] - ends[0]) * above_few / (WDL_FULL_MATERIAL - WDL_LOW_MATERIAL);
}

double wdl_win_chance(const WdlModel *model, Score score, int material)
{
    double shortfall = interpolate(model->midpoint, material) - score;

    return 1 / (1 + exp(fmin(shortfall / interpolate(model->spread, material), 100)));
}

Wdl wdl_of(const WdlModel *model, Score score, int material)
{
    if (score_is_decisive(score))
        return score > 0 ? (Wdl){.win = 1000} : (Wdl){.loss = 1000};

    int win = (int)lround(1000 * wdl_win_chance(model, score, material));
    int loss = int_min((int)lround(1000 * wdl_win_chance(model, -score, material)), 1000 - win);

    return (Wdl){win, 1000 - win - loss, loss};
}

int wdl_centipawns(const WdlModel *model, Score score)
{
    enum { LARGEST = TABLEBASE_CENTIPAWNS - 2 * MAX_PLY };

    if (score_is_decisive(score))
        return score + (score > 0 ? 1 : -1) * (TABLEBASE_CENTIPAWNS - SCORE_TABLEBASE_WIN);

    long centipawns = lround(100.0 * score / interpolate(model->midpoint, MIDDLEGAME_MATERIAL));

    return int_clamp((int)centipawns, -LARGEST, LARGEST);
}

Score wdl_score_of_pawns(const WdlModel *model, double pawns)
{
    double score = pawns * interpolate(model->midpoint, MIDDLEGAME_MATERIAL);

    return (Score)lround(fmin(fmax(score, -SCORE_MAX_EVAL), SCORE_MAX_EVAL));
}
