/*
 * A Searcher owns a hash table, its threads' histories and nothing global, so a process can run
 * many. Only one thread at a time may call into each; others steer it through SearchSignals.
 */
#pragma once

#include "eval/network.h"
#include "search/request.h"

enum { DEFAULT_HASH_MB = 16, MAX_HASH_MB = 1 << 17 };

typedef struct Searcher Searcher;

/* With one thread and the embedded network. */
Searcher *searcher_create(int hash_mb, Error *error);
void searcher_destroy(Searcher *searcher);

/* A failure changes nothing. At most two threads run for each processor. */
bool searcher_set_hash(Searcher *searcher, int megabytes, Error *error);
bool searcher_set_threads(Searcher *searcher, int count, Error *error);

/* NULL selects the classical evaluation. The network must outlive its use. Clears, as below. */
void searcher_set_network(Searcher *searcher, const Network *network);

/* Forgets all it has learnt. With one thread and no time limit, what follows is then repeatable. */
void searcher_clear(Searcher *searcher);

/* Returns when a limit is reached, it is stopped, or there is nothing deeper to search. */
SearchReport searcher_run(Searcher *searcher, const SearchRequest *request);
