/* Teaches a policy the moves that searches chose, by stochastic gradient descent. */
#pragma once

#include "board/base/random.h"
#include "eval/policy.h"
#include "eval/score.h"

/* Large and aligned: get it from memory_allocate_aligned(). */
typedef struct PolicyTrainer {
    _Alignas(64) float weights[POLICY_WEIGHTS];
} PolicyTrainer;

typedef struct PolicyOutcome {
    double loss;           /* The cross-entropy, summed over the quiet moves. */
    bool was_first_choice; /* No other move was rated as high as the best. */
} PolicyOutcome;

void policy_trainer_randomize(PolicyTrainer *trainer, Random *random);

/* The best move is quiet and no evasion, and the game is open enough for it to matter. */
bool policy_can_learn_from(const Position *position, Move best, Score score);

/* One step, on a position that it can learn from. The outcome is that from before the step. */
PolicyOutcome policy_trainer_learn(PolicyTrainer *trainer, const Position *position, Move best,
                                   float rate);

void policy_trainer_quantise(const PolicyTrainer *trainer, Policy *out);
