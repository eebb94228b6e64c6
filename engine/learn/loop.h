/* The learning loop: self-play, training and testing take turns on all threads. */
#pragma once

#include "engine/learn/promotion.h"

typedef struct LoopObserver {
    /* Often, from one thread at a time. `unsaved` positions are played but not yet in the totals.
     */
    void (*on_progress)(void *context, const Learner *learner, Activity activity, int64_t unsaved);
    void (*on_test_outcome)(void *context, const Learner *learner, TestOutcome outcome);
    void *context;
} LoopObserver;

/* Runs until that clock_now_ms() or Ctrl-C, and then saves all. */
bool loop_run(Learner *learner, int64_t deadline_ms, const LoopObserver *observer, Error *error);
