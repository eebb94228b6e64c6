#include "eval/train/policy_trainer.h"

#include <math.h>
#include <stdlib.h>

#include "board/movegen.h"

enum { DECIDED_SCORE = 800, LANES = 4, ROW_PARTS = POLICY_WIDTH / LANES };

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float)), may_alias));

/* The hidden layer, and the loss's slope down toward each of its units. */
typedef struct Hidden {
    Lanes units[ROW_PARTS], slopes[ROW_PARTS];
} Hidden;

static Lanes *row_of(PolicyTrainer *trainer, int part, int row)
{
    return (Lanes *)&trainer->weights[part + row * POLICY_WIDTH];
}

void policy_trainer_randomize(PolicyTrainer *trainer, Random *random)
{
    for (int i = 0; i < POLICY_WEIGHTS; i++)
        trainer->weights[i] =
            i < POLICY_PATTERN_WEIGHTS ? (float)(0.04 * random_normal(random)) : 0;

    /* So that no unit starts out dead. */
    for (int unit = 0; unit < POLICY_WIDTH; unit++)
        trainer->weights[POLICY_BIASES + unit] = 0.3F;
}

bool policy_can_learn_from(const Position *position, Move best, Score score)
{
    return !position->checkers && !move_is_noisy(position, best) && abs(score) <= DECIDED_SCORE &&
           geometry_is_standard(position->geometry);
}

static void add_scaled(Lanes *restrict to, const Lanes *restrict from, float scale)
{
    UNROLL
    for (int i = 0; i < ROW_PARTS; i++)
        to[i] += scale * from[i];
}

static Hidden find_hidden(PolicyTrainer *trainer, const PolicyView *view)
{
    Hidden hidden = {0};
    float *units = (float *)hidden.units;

    add_scaled(hidden.units, row_of(trainer, POLICY_BIASES, 0), 1);
    for (int i = 0; i < view->input_count; i++)
        add_scaled(hidden.units, row_of(trainer, POLICY_INPUT_WEIGHTS, view->inputs[i]), 1);
    for (int unit = 0; unit < POLICY_WIDTH; unit++)
        units[unit] = units[unit] < 0                ? 0
                      : units[unit] < POLICY_CEILING ? units[unit]
                                                     : POLICY_CEILING;
    return hidden;
}

static float rating_of(PolicyTrainer *trainer, const Hidden *hidden, const MoveFeatures *move)
{
    const Lanes *origin = row_of(trainer, POLICY_ORIGIN_WEIGHTS, move->origin);
    const Lanes *target = row_of(trainer, POLICY_TARGET_WEIGHTS, move->target);
    Lanes sums = {0};

    UNROLL
    for (int i = 0; i < ROW_PARTS; i++)
        sums += hidden->units[i] * (origin[i] + target[i]);

    float rating = (sums[0] + sums[1]) + (sums[2] + sums[3]);

    for (int i = 0; i < PATTERNS_PER_MOVE; i++)
        rating += trainer->weights[POLICY_PATTERN_WEIGHTS + move->patterns[i]];
    return rating;
}

/* `step` is the rate times what the move's chance fell short by. */
static void step_move(PolicyTrainer *trainer, Hidden *hidden, const MoveFeatures *move, float step)
{
    Lanes *origin = row_of(trainer, POLICY_ORIGIN_WEIGHTS, move->origin);
    Lanes *target = row_of(trainer, POLICY_TARGET_WEIGHTS, move->target);

    add_scaled(hidden->slopes, origin, step);
    add_scaled(hidden->slopes, target, step);
    add_scaled(origin, hidden->units, step);
    add_scaled(target, hidden->units, step);
    for (int i = 0; i < PATTERNS_PER_MOVE; i++)
        trainer->weights[POLICY_PATTERN_WEIGHTS + move->patterns[i]] += step;
}

static void step_inputs(PolicyTrainer *trainer, Hidden *hidden, const PolicyView *view)
{
    const float *units = (const float *)hidden->units;
    float *slopes = (float *)hidden->slopes;

    for (int unit = 0; unit < POLICY_WIDTH; unit++)
        slopes[unit] *= (float)((units[unit] > 0) & (units[unit] < POLICY_CEILING));
    add_scaled(row_of(trainer, POLICY_BIASES, 0), hidden->slopes, 1);
    for (int i = 0; i < view->input_count; i++)
        add_scaled(row_of(trainer, POLICY_INPUT_WEIGHTS, view->inputs[i]), hidden->slopes, 1);
}

/* Each move is a question of its own, so the search need not normalise the ratings. */
PolicyOutcome policy_trainer_learn(PolicyTrainer *trainer, const Position *position, Move best,
                                   float rate)
{
    MoveList list;
    PolicyView view;
    MoveFeatures features[MAX_MOVES];
    float chances[MAX_MOVES];
    float of_best = 0, of_rival = 0;
    double likelihood = 1;
    int count = 0;

    movegen_all(position, &list);
    policy_look_at(&view, position);

    Hidden hidden = find_hidden(trainer, &view);

    for (int i = 0; i < list.count; i++) {
        Move move = list.moves[i];

        if (move_is_noisy(position, move))
            continue;
        list.moves[count] = move;
        features[count] =
            policy_features_of(&view, piece_type(piece_at(position, move_from(move))), move);
        chances[count] = 1 / (1 + expf(-rating_of(trainer, &hidden, &features[count])));
        count++;
    }
    for (int i = 0; i < count; i++) {
        bool is_best = list.moves[i] == best;

        of_best = is_best ? chances[i] : of_best;
        of_rival = !is_best && chances[i] > of_rival ? chances[i] : of_rival;
        likelihood *= is_best ? chances[i] : 1 - chances[i];
        step_move(trainer, &hidden, &features[i], rate * ((float)is_best - chances[i]));
    }
    step_inputs(trainer, &hidden, &view);
    return (PolicyOutcome){-log(fmax(likelihood, 1e-30)), of_best > of_rival};
}

void policy_trainer_quantise(const PolicyTrainer *trainer, Policy *out)
{
    for (int i = 0; i < POLICY_WEIGHTS; i++)
        out->weights[i] = (int16_t)lrint(
            fmin(fmax(trainer->weights[i] * POLICY_ONE, -POLICY_MAX_WEIGHT), POLICY_MAX_WEIGHT));
}
