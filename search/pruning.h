/* Reasons to search less: to leave a whole node, or to pass over one of its moves. */
#pragma once

#include "search/move_picker.h"
#include "search/node.h"

/* For an evaluated node, before any move. If true, `score` is the node's result. */
bool node_is_pruned(Worker *worker, const Node *node, Score *score);

/* A move that the picker has just given, with what pruning and reductions both ask about it. */
typedef struct MoveInfo {
    Move move;
    bool is_quiet;
    int history;   /* With what the policy thinks of a quiet move. */
    int reduction; /* For its lateness alone, in 1/PLY_FRACTION. */
} MoveInfo;

/* It may also tell the picker to skip the remaining quiet moves. */
bool move_is_pruned(Node *node, const MoveInfo *candidate, MovePicker *picker);
