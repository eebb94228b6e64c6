/*
 * Proves or refutes forced mates, in every variant. It is exact: no defence is left out of a proof
 * and no attack out of a refutation. As in problem chess, repetition and the fifty-move rule do not
 * count. Lengths are in moves of the attacker.
 */
#pragma once

#include "board/fairy/position.h"
#include "engine/compose/proof_table.h"

enum { MAX_MATE_MOVES = 60, NO_MATE = -1 };

/* One for each thread. */
typedef struct Prover {
    ProofTable *table;
    int64_t deadline_ms;
    int64_t nodes;
    bool gave_up; /* From then on NO_MATE means nothing, while any mate found is still proved. */

    Move killers[MAX_MATE_MOVES + 1]; /* The latest key of each length. */
    Move last_defence;                /* The latest move to stop a mate in one. */
    Move answers[SQUARES * SQUARES];  /* The same, by the path of the attack that it answered. */
} Prover;

/*
 * All positions in a table must have the same piece set. The prover gives up on Ctrl-C, and when
 * clock_now_ms() reaches the deadline, unless that is 0.
 */
void prover_init(Prover *prover, ProofTable *table, int64_t deadline_ms);

/* Counts a node, and now and then looks for a reason to give up. */
bool prover_has_given_up(Prover *prover);

/* The side to move attacks. Gives the length of the shortest mate up to `limit`, and a key. */
int prover_attack(Prover *prover, const FairyPosition *position, int limit, Move *key);

/* The side to move defends. Gives the most moves it can make the mate take; 0 if it is mated. */
int prover_defend(Prover *prover, const FairyPosition *position, int limit);
