/*
 * Proof-number search for a mate. It follows the lines that leave the defender fewest answers,
 * whatever they cost in material. What it finds is proved, but it may miss a mate, or a shorter
 * one.
 */
#pragma once

#include "search/worker.h"

typedef struct ProofNode ProofNode;

/* Start from {0}. It lasts for one search, so that each call goes on from the last. */
typedef struct ProofTree {
    ProofNode *nodes;
    uint32_t count;
    int moves;
} ProofTree;

void proof_tree_release(ProofTree *tree);

/*
 * Looks for a mate in at most `moves`, for about `nodes`, and fills `line` if it finds one. Another
 * `moves` begins a new tree. It returns at once if the tree is full.
 */
bool proof_search(Worker *worker, ProofTree *tree, int moves, int64_t nodes, PvLine *line);
