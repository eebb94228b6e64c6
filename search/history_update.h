/* What a finished node teaches the histories. */
#pragma once

#include "search/node.h"

enum { MAX_FAILED_MOVES = 32 };

/* The moves that were searched and did not turn out best. */
typedef struct TriedMoves {
    Move moves[MAX_FAILED_MOVES];
    int count;
} TriedMoves;

void update_histories(Worker *worker, const Node *node, const TriedMoves *tried);
void update_history_on_tt_cut(Worker *worker, const Node *node);

/* Credits the opponent's last quiet move with the change that it made to the evaluation. */
void update_history_from_eval(Worker *worker, const Node *node);
