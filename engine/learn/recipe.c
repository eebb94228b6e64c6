#include "engine/learn/recipe.h"

#include <math.h>

#define MILLION 1e6
#define MATURE_POSITIONS (200 * MILLION)
#define EXAMPLES_PER_POSITION 0.7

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
    } stages[] = {{0, {64, 8, 1, 32}},
                  {5, {128, 8, 1, 32}},
                  {25, {288, 8, 1, 32}},
                  {250, {288, 8, 8, 32}},
                  {1500, {512, 8, 8, 32}}};
    int stage = LENGTH(stages) - 1;

    while (positions < stages[stage].from_millions * MILLION)
        stage--;
    return stages[stage].shape;
}

static double either(double chosen, double usual)
{
    return chosen > 0 ? chosen : usual;
}

static NetworkShape shape_with_choices(NetworkShape usual, NetworkShape chosen)
{
    int width = int_max((int)either(chosen.width, usual.width), chosen.feature_units);

    return (NetworkShape){width, usual.output_buckets,
                          (int)either(chosen.king_buckets, usual.king_buckets),
                          int_min((int)either(chosen.feature_units, usual.feature_units), width)};
}

/* A few games must not be replayed until they are known by heart, nor push out what was known. */
static void warm_up(Recipe *recipe, double fullness)
{
    recipe->is_warming_up = fullness < 0.75;
    recipe->reuse = fmin(recipe->reuse, 1 + (recipe->reuse - 1) * fullness);
    recipe->step.rate *= fullness;
    recipe->step.averaging *= fullness;
    recipe->step.catch_up_rate *= fmin(4 * fullness, 1);
}

/* A window that spanned all the games there are would draw the first of them far too often. */
static double window_for(double positions, const Recipe *chosen)
{
    return either((double)chosen->window, clamp(positions / 4, MILLION, 100 * MILLION));
}

Recipe recipe_for(int64_t positions, int64_t held, const Recipe *chosen)
{
    double learnt = fmax((double)positions, 0.1 * MILLION);
    bool is_mature = learnt >= MATURE_POSITIONS;
    double usual_reuse = is_mature ? 1 : 6;
    double usual_rate = is_mature ? 0.0004 * sqrt(MATURE_POSITIONS / learnt)
                                  : clamp(20000 / learnt, 0.00015, 0.002);
    double enough = clamp(fmin(window_for(learnt, chosen), (double)positions), 1, 8 * MILLION);
    Recipe recipe = {.shape = shape_with_choices(shape_for(learnt), chosen->shape),
                     .nodes =
                         (int64_t)either((double)chosen->nodes, clamp(sqrt(learnt) / 40, 40, 250)),
                     .branch_percent = is_mature ? 90 : 0,
                     .window = (int64_t)window_for((double)held, chosen),
                     .reuse = either(chosen->reuse, usual_reuse),
                     .td_lambda = either(chosen->td_lambda, 0.75),
                     .batch = learnt < 5 * MILLION ? 2048 : 8192,
                     .step = {.rate = either(chosen->step.rate, usual_rate),
                              .decay = 0.01,
                              .catch_up_rate = 0.003,
                              .smoothing = clamp(30 * MILLION / learnt - 0.05, 0, 1)}};

    /* At the usual reuse, the average looks back over so many positions. */
    double memory = learnt / (is_mature ? 12 : 20);

    recipe.step.averaging = recipe.batch / (usual_reuse * EXAMPLES_PER_POSITION * memory);
    if (recipe.reuse > 1)
        warm_up(&recipe, clamp((double)held / enough, 0.02, 1));
    return recipe;
}
