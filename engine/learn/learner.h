/*
 * The learning loop's networks, model and state, and the folder that keeps them. Every file is
 * replaced whole, and in an order after any part of which the folder opens again.
 */
#pragma once

#include "engine/learn/learn_state.h"
#include "engine/learn/recipe.h"
#include "eval/train/checkpoint.h"
#include "eval/train/trainer.h"

#define BEST_FILE "best.net"
#define LATEST_FILE "latest.net"
#define CANDIDATE_FILE "candidate.net"
#define ANCHOR_FILE "anchor.net"

typedef struct LearnOptions {
    const char *folder;
    const char *start; /* For network_choose(); NULL goes on with whatever the folder began with. */
    Recipe recipe;     /* Zeros where the loop is to choose. */
    int threads;
    int test_percent; /* Of the processor time. */
    int64_t seed;
    int64_t disk_bytes;
    bool prunes_others_shards;
    void (*warn)(void *context, const char *message);
    void *context;
} LearnOptions;

typedef struct Learner {
    LearnOptions options;
    FILE *lock;
    ThreadPool *pool;
    Random random;
    LearnState state;
    Recipe recipe;

    Model model;
    TrainingProgress run;
    Trainer *trainer;

    Network *latest;    /* The model's average. */
    Network *best;      /* NULL while the classical evaluation is unbeaten. */
    Network *candidate; /* The latest as it was when the test began. */
    Network *anchor;    /* What generations are rated against; NULL for the classical evaluation. */
    Examples test_examples;
} Learner;

/* Begins a folder, or takes it up where it was left. Close it even after a failure. */
bool learner_open(Learner *learner, const LearnOptions *options, Error *error);
void learner_close(Learner *learner);

FilePath learner_path(const Learner *learner, const char *name);

/* Counts new games, follows the recipe, and grows the model if that asks for a larger one. */
bool learner_scan_and_grow(Learner *learner, Error *error);

/* Makes `latest` the model's present average. */
bool learner_refresh_latest(Learner *learner, Error *error);

/* Saves a copy of the network under the name, and puts that copy in `slot`. */
bool learner_save_network(Learner *learner, Network **slot, const Network *network,
                          const char *name, Error *error);

bool learner_save_state(const Learner *learner, Error *error);
bool learner_save_reports(const Learner *learner, Error *error);
bool learner_save_model(const Learner *learner, Error *error);

/* What the folder's files other than shards may take, with the copies that replace them. */
int64_t learner_fixed_bytes(const Learner *learner);
