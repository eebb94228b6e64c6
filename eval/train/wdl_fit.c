#include "eval/train/wdl_fit.h"

#include <math.h>

enum { MAX_EXAMPLES = 50000, FIRST_STEP = 64, LARGEST_PARAMETER = 2000, LARGEST_SCORE = 1000 };

static double surprise(const WdlModel *model, const Examples *examples)
{
    double sum = 0;

    for (size_t i = 0; i < examples->count; i += examples->count / MAX_EXAMPLES + 1) {
        const Example *example = &examples->items[i];
        Score score = int_clamp(example->score, -LARGEST_SCORE, LARGEST_SCORE);
        double win = wdl_win_chance(model, score, example->material);
        double loss = wdl_win_chance(model, -score, example->material);
        double chances[] = {loss, 1 - win - loss, win};

        if (example->half_points != NO_HALF_POINTS)
            sum -= log(fmax(chances[example->half_points], 1e-6));
    }
    return sum;
}

static bool try_change(WdlModel *model, int *parameter, int change, const Examples *examples,
                       double *least)
{
    *parameter += change;

    double trial =
        *parameter > 0 && *parameter <= LARGEST_PARAMETER ? surprise(model, examples) : INFINITY;

    if (trial >= *least) {
        *parameter -= change;
        return false;
    }
    *least = trial;
    return true;
}

WdlModel wdl_fit(const Examples *examples)
{
    WdlModel model = {{200, 200}, {120, 120}};
    int *parameters[] = {&model.midpoint[0], &model.midpoint[1], &model.spread[0],
                         &model.spread[1]};
    double least = surprise(&model, examples);

    for (int step = FIRST_STEP; step > 0;) {
        bool improved = false;

        for (int i = 0; i < LENGTH(parameters); i++)
            improved |= try_change(&model, parameters[i], step, examples, &least) ||
                        try_change(&model, parameters[i], -step, examples, &least);
        if (!improved)
            step /= 2;
    }
    return model;
}
