/*
 * How a candidate becomes the best network. A failed test costs nothing that was learnt: training
 * goes on from its own weights, so small gains add up until a test can see them.
 */
#pragma once

#include "engine/learn/learner.h"

typedef enum TestOutcome { TEST_UNDECIDED, TEST_REJECTED, TEST_PROMOTED, TEST_RATED } TestOutcome;

/* Whether a test is under way or worth beginning, and has not had its share of the time. */
bool promotion_is_due(const Learner *learner);

/* Goes on with the test until it has a verdict, or until that clock_now_ms(). */
bool promotion_test(Learner *learner, int64_t deadline_ms, TestOutcome *outcome, Error *error);

/* TEST_UNDECIDED while the sequential test needs more games. */
TestOutcome promotion_outcome(const Pentanomial *results);
