#include "engine/learn/recipe.h"

#include <math.h>

#define MILLION 1e6

static double clamp(double value, double low, double high)
{
    return fmin(fmax(value, low), high);
}

/* A larger network is slower, and pays only once there is the data to fill it. */
static NetworkShape shape_for(double positions)
{
    static const struct {
        double from_millions;
        NetworkShape shape;
    } stages[] = {{0, {64, 8, 1}},    {5, {128, 8, 1}},   {25, {256, 8, 1}},
                  {150, {512, 8, 1}}, {300, {512, 8, 4}}, {700, {768, 8, 8}}};
    int stage = LENGTH(stages) - 1;

    while (positions < stages[stage].from_millions * MILLION)
        stage--;
    return stages[stage].shape;
}

static double either(double chosen, double usual)
{
    return chosen > 0 ? chosen : usual;
}

Recipe recipe_for(int64_t positions, const Recipe *chosen)
{
    double learnt = fmax((double)positions, 0.1 * MILLION);
    NetworkShape shape = shape_for(learnt);
    Recipe recipe = {
        .shape = {(int)either(chosen->shape.width, shape.width), shape.output_buckets,
                  (int)either(chosen->shape.king_buckets, shape.king_buckets)},
        .nodes = (int64_t)either((double)chosen->nodes, clamp(sqrt(learnt) / 18, 40, 1000)),
        .window = (int64_t)either((double)chosen->window, clamp(learnt / 8, MILLION, 50 * MILLION)),
        .reuse = either(chosen->reuse, 4),
        .td_lambda = either(chosen->td_lambda, 0.75),
        .batch = learnt < 5 * MILLION ? 2048 : 8192,
        .step = {.rate = either(chosen->step.rate, clamp(20000 / learnt, 0.0001, 0.002)),
                 .decay = 0.01,
                 .smoothing = clamp(30 * MILLION / learnt - 0.05, 0, 1)}};

    /* The average looks back over the last twentieth of all training. */
    recipe.step.averaging = recipe.batch / (recipe.reuse * learnt / 20);
    return recipe;
}

void recipe_warm_up(Recipe *recipe, int64_t held, int64_t positions)
{
    double enough = clamp((double)int64_min(recipe->window, positions), 1, 8 * MILLION);
    double fullness = clamp((double)held / enough, 0.02, 1);

    recipe->reuse = fmin(recipe->reuse, 1 + (recipe->reuse - 1) * fullness);
    recipe->step.rate *= fullness;
    recipe->step.averaging *= fullness;
}
