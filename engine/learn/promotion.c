#include "engine/learn/promotion.h"

#include <math.h>

#include "engine/learn/paired_match.h"
#include "eval/train/wdl_fit.h"

#define ELO_0 (-5.0)
#define ELO_1 15.0
#define LLR_BOUND 2.197 /* ln(9): either error has a chance of one in ten. */

enum {
    MIN_PAIRS = 20,
    MAX_PAIRS = 1000,
    RATING_PAIRS = 200,
    ANCHOR_REACH_ELO = 200, /* A match that is more one-sided measures poorly. */
    LEAST_NEW_POSITIONS = 500000,
    LEAST_GROWTH_PERCENT = 4,
    WDL_FIT_EXAMPLES = 20000
};

bool promotion_is_due(const Learner *learner)
{
    const LearnState *state = &learner->state;
    int64_t spent_ms = 0;
    int64_t fresh = learner->run.positions_done - state->tested_at_positions;

    if (state->test_phase == TEST_RATING)
        return true;
    if (state->test_phase == TEST_NONE && learner->recipe.is_warming_up)
        return false;
    for (int i = 0; i < ACTIVITIES; i++)
        spent_ms += state->cpu_ms[i];
    if (state->test_phase == TEST_NONE &&
        fresh <
            int64_max(LEAST_NEW_POSITIONS, state->tested_at_positions / 100 * LEAST_GROWTH_PERCENT))
        return false;

    /* A test that has begun may borrow, so that its verdict is not stale when it comes. */
    return 100 * state->cpu_ms[ACTIVITY_TEST] <
           spent_ms * learner->options.test_percent * (state->test_phase == TEST_NONE ? 1 : 2);
}

TestOutcome promotion_outcome(const Pentanomial *results)
{
    int64_t pairs = pentanomial_pairs(results);
    double llr = sprt_llr(results, ELO_0, ELO_1);

    if (pairs >= MIN_PAIRS && llr >= LLR_BOUND)
        return TEST_PROMOTED;
    return (pairs >= MIN_PAIRS && llr <= -LLR_BOUND) || pairs >= MAX_PAIRS ? TEST_REJECTED
                                                                           : TEST_UNDECIDED;
}

static bool is_decided(const Pentanomial *results)
{
    return promotion_outcome(results) != TEST_UNDECIDED;
}

static bool has_rating(const Pentanomial *results)
{
    int64_t pairs = pentanomial_pairs(results);

    /* A rout is measured poorly however long it goes on. */
    return pairs >= RATING_PAIRS ||
           (pairs >= 2 * MIN_PAIRS && pentanomial_elo(results).elo > 2 * ANCHOR_REACH_ELO);
}

static bool begin_test(Learner *learner, Error *error)
{
    LearnState *state = &learner->state;

    state->test_phase = TEST_PROMOTION;
    state->tested_at_positions = learner->run.positions_done;
    state->results = (Pentanomial){0};
    learner->test_examples.count = 0;
    return learner_save_network(learner, &learner->candidate, learner->latest, CANDIDATE_FILE,
                                error);
}

/* Self-play is too quick to show what a score means, so the win curve is fitted to the test. */
static bool promote(Learner *learner, Error *error)
{
    LearnState *state = &learner->state;

    if (learner->test_examples.count >= WDL_FIT_EXAMPLES)
        learner->candidate->wdl = wdl_fit(&learner->test_examples);
    state->test_phase = TEST_RATING;
    state->results = (Pentanomial){0};
    return learner_save_network(learner, &learner->candidate, learner->candidate, CANDIDATE_FILE,
                                error) &&
           learner_save_state(learner, error) &&
           learner_save_network(learner, &learner->best, learner->candidate, BEST_FILE, error);
}

/* A test that stopped on a good result overstates it, so the rating comes from fresh games. */
static bool add_generation(Learner *learner, Error *error)
{
    LearnState *state = &learner->state;
    const Network *best = learner->best;
    EloEstimate base = state->generations[state->anchor_generation].rating;
    EloEstimate gain = pentanomial_elo(&state->results);
    Generation generation = {best->totals,
                             best->shape.width,
                             best->shape.king_buckets,
                             state->loss,
                             {base.elo + gain.elo, hypot(base.margin, gain.margin)}};
    bool anchors = gain.elo > ANCHOR_REACH_ELO;

    state->test_phase = TEST_NONE;
    if (anchors) {
        state->anchor_generation = (int64_t)state->generation_count;
        state->anchor_id = network_id(best);
    }
    return learn_state_add_generation(state, generation, error) &&
           learner_save_state(learner, error) && learner_save_reports(learner, error) &&
           (!anchors || learner_save_network(learner, &learner->anchor, best, ANCHOR_FILE, error));
}

bool promotion_test(Learner *learner, int64_t deadline_ms, TestOutcome *outcome, Error *error)
{
    LearnState *state = &learner->state;

    *outcome = TEST_UNDECIDED;
    if (state->test_phase == TEST_NONE && !begin_test(learner, error))
        return false;

    bool rates = state->test_phase == TEST_RATING;
    PairedMatch match = {learner->candidate, rates ? learner->anchor : learner->best,
                         random_next(&learner->random), deadline_ms,
                         rates ? has_rating : is_decided};

    if (!paired_match_play(&match, learner->pool, &state->results,
                           rates ? NULL : &learner->test_examples, error))
        return false;
    if (!match.is_over(&state->results))
        return true;
    *outcome = rates ? TEST_RATED : promotion_outcome(&state->results);
    if (rates)
        return add_generation(learner, error);

    EloEstimate gain = pentanomial_elo(&state->results);

    state->latest_is_worse = gain.elo + gain.margin < 0;
    state->test_phase = TEST_NONE;
    return *outcome == TEST_REJECTED || promote(learner, error);
}
