#include "engine/learn/recipe.h"

#include <math.h>

#define MILLION 1e6
#define MATURE_POSITIONS (200 * MILLION)
#define MATURE_REUSE 16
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
                  {1000, {384, 8, 8, 32}}};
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
static double young_window(double positions, const Recipe *chosen)
{
    return either((double)chosen->window, clamp(positions / 4, MILLION, 100 * MILLION));
}

/* At the usual reuse, the average looks back over so many positions. */
static void set_memory(Recipe *recipe, double usual_reuse, double positions)
{
    recipe->step.averaging = recipe->batch / (usual_reuse * EXAMPLES_PER_POSITION * positions);
}

static void choose_for_youth(Recipe *recipe, int64_t positions, double held, const Recipe *chosen)
{
    double learnt = fmax((double)positions, 0.1 * MILLION);
    double enough = clamp(fmin(young_window(learnt, chosen), (double)positions), 1, 8 * MILLION);

    recipe->window = (int64_t)young_window(held, chosen);
    recipe->reuse = either(chosen->reuse, 6);
    recipe->step.rate = either(chosen->step.rate, clamp(20000 / learnt, 0.00015, 0.002));
    set_memory(recipe, 6, learnt / 20);
    if (recipe->reuse > 1)
        warm_up(recipe, clamp(held / enough, 0.02, 1));
}

/*
 * Replay pays only from a very long window. While that fills, the replay grows in step with it, so
 * every game is drawn equally often.
 */
static void choose_for_maturity(Recipe *recipe, double learnt, double held, const Recipe *chosen)
{
    double window = either((double)chosen->window, learnt / 2);
    double fullness = fmin(held / window, 1);

    recipe->branch_percent = 90;
    recipe->window = (int64_t)window;
    recipe->reuse = 1 + (either(chosen->reuse, MATURE_REUSE) - 1) * fullness;
    recipe->step.rate =
        either(chosen->step.rate, 0.0004 * (1 + fullness) * sqrt(MATURE_POSITIONS / learnt));
    recipe->step.decay = fmax(recipe->step.decay, 0.1 * fullness); /* Against learning by heart. */
    set_memory(recipe, 1, learnt / 12);
}

Recipe recipe_for(int64_t positions, int64_t held, const Recipe *chosen)
{
    double learnt = fmax((double)positions, 0.1 * MILLION);
    Recipe recipe = {.shape = shape_with_choices(shape_for(learnt), chosen->shape),
                     .nodes =
                         (int64_t)either((double)chosen->nodes, clamp(sqrt(learnt) / 40, 40, 250)),
                     .td_lambda = either(chosen->td_lambda, 0.75),
                     .batch = learnt < 5 * MILLION ? 2048 : 8192,
                     .step = {.decay = 0.01,
                              .catch_up_rate = 0.003,
                              .smoothing = clamp(30 * MILLION / learnt - 0.05, 0, 1)}};

    if (learnt >= MATURE_POSITIONS)
        choose_for_maturity(&recipe, learnt, (double)held, chosen);
    else
        choose_for_youth(&recipe, positions, (double)held, chosen);
    return recipe;
}
