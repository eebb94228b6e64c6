/* What a finished node teaches the histories. */
#pragma once

#include "search/node.h"

enum { MAX_FAILED_MOVES = 32 };

/* The moves that were searched and did not turn out best. */
typedef struct FailedMoves {
    Move moves[MAX_FAILED_MOVES];
    int count;
} FailedMoves;

void learn_from_node(Worker *worker, const Node *node, const FailedMoves *failed);

/* Credits the opponent's last quiet move with the change that it made to the evaluation. */
void learn_from_evaluation(Worker *worker, const Node *node);
