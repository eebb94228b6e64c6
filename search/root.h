/* Iterative deepening, and what the root node does besides searching. */
#pragma once

#include "search/node.h"

/* Searches ever deeper until a limit is reached; the result is in the worker's `lines`. */
void iterative_deepening(Worker *worker);

/* Only between iterations. */
SearchReport root_report(Worker *worker);

/* The move to try first: the one that led this line last time, or at first the table's. */
Move root_expected_move(const Worker *worker, Move tt_move);

bool root_sees_every_move(const Worker *worker);

/* False for a move that the request or an earlier line rules out. */
bool root_allows(const Worker *worker, Move move);

void root_announce(const Worker *worker, Move move, int number);

/* After a root move's search, before node_accept(). */
void root_record(Worker *worker, const Node *node, Move move, Score score, int64_t nodes);
