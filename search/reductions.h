/* How deep to search: extensions for moves that matter, and reductions for those that may not. */
#pragma once

#include "search/pruning.h"

/* The depth for an evaluated node's moves, given what the table and the last move have shown. */
int depth_for_node(const Node *node);
int depth_after_alpha_raise(const Node *node);

/* The reduction that a move earns just by its place in the list, in 1/PLY_FRACTION. */
int base_reduction(const Node *node);

/* In plies, for a move that has been made. It is negative for a move that deserves more. */
int late_move_reduction(const Node *node, const MoveInfo *candidate);

/*
 * In plies, for a move not yet made; possibly negative. Sets `cutoff` if the test shows that the
 * node fails high whichever move is played, and leaves it alone otherwise.
 */
int singular_extension(Worker *worker, const Node *node, Move move, Score *cutoff);
