/* What has been proved about positions. Threads may share a table without locks. */
#pragma once

#include "board/base/error.h"
#include "board/move.h"
#include "board/zobrist.h"

enum { NEVER_MATED = UINT8_MAX };

/* Bounds on the attacker's moves to mate. They are facts, so no later search contradicts them. */
typedef struct Proof {
    uint8_t at_least, at_most; /* 0 and NEVER_MATED if nothing is known. */
    Move key;                  /* The move that mates, when the attacker is to move. */
} Proof;

typedef struct ProofTable ProofTable;

ProofTable *proof_table_create(int megabytes, Error *error);
void proof_table_destroy(ProofTable *table);

/* Takes no time, whatever the size. No other thread may be using the table. */
void proof_table_clear(ProofTable *table);

void proof_table_prefetch(const ProofTable *table, Key key);
Proof proof_table_find(const ProofTable *table, Key key);

/* When there is no room, the proof that took least work is lost. */
void proof_table_store(ProofTable *table, Key key, Proof proof);
