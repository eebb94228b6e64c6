/* The searches for a mate that take turns with the iterations of alpha-beta. */
#pragma once

#include "search/proof_search.h"

/* Start from {0}. It lasts for one search. */
typedef struct MateHunt {
    ProofTree tree;
    int64_t proof_nodes;
    PvLine proved; /* Empty until there is one. */
    bool is_over;  /* The question of the `mate` limit is answered. */
} MateHunt;

/* After an iteration. A mate that beats the worker's first line takes its place. */
void mate_hunt_take_turn(MateHunt *hunt, Worker *worker);
void mate_hunt_release(MateHunt *hunt);
