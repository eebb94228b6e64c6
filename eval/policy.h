/*
 * The policy: a small network that says how likely each quiet move is to be the best, for the
 * search to order, prune and reduce by. One hidden layer sums up the board. A move's rating is that
 * layer times the weights of its origin and target, plus a weight for each of its patterns.
 */
#pragma once

#include "eval/policy_features.h"

enum {
    POLICY_WIDTH = 32,
    POLICY_ONE_BITS = 8,
    POLICY_ONE = 1 << POLICY_ONE_BITS, /* 1.0 as a weight, as a hidden unit and as a rating. */
    POLICY_CEILING = 2,                /* A hidden unit is clipped to between 0 and this. */
    POLICY_MAX_RATING = 8 * POLICY_ONE,
    POLICY_MAX_WEIGHT = 8 * POLICY_ONE /* So that no rating overflows. */
};

/* Where each part of the weights begins. All but the patterns have rows of POLICY_WIDTH. */
enum {
    POLICY_INPUT_WEIGHTS = 0,
    POLICY_BIASES = POLICY_INPUT_WEIGHTS + POLICY_INPUTS * POLICY_WIDTH,
    POLICY_ORIGIN_WEIGHTS = POLICY_BIASES + POLICY_WIDTH,
    POLICY_TARGET_WEIGHTS = POLICY_ORIGIN_WEIGHTS + POLICY_ORIGINS * POLICY_WIDTH,
    POLICY_PATTERN_WEIGHTS = POLICY_TARGET_WEIGHTS + POLICY_TARGETS * POLICY_WIDTH,
    POLICY_WEIGHTS = POLICY_PATTERN_WEIGHTS + POLICY_PATTERNS
};

typedef struct Policy {
    _Alignas(64) int16_t weights[POLICY_WEIGHTS];
} Policy;

/* Each rating is the log-odds that the move is the best, if a quiet one is. */
void policy_rate(const Policy *policy, const Position *position, const MoveList *quiet_moves,
                 int16_t *ratings);
