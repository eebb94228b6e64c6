/* The play that follows a key: the longest resistance, or every defence. */
#pragma once

#include <stdio.h>

#include "engine/compose/prover.h"

typedef struct MainLine {
    Move moves[2 * MAX_MATE_MOVES];
    int plies;
} MainLine;

/*
 * The quickest attack against the most stubborn defence, up to the mate. False if there is no mate
 * within `limit` moves, or the prover gave up.
 */
bool lines_find_main(MainLine *out, Prover *prover, const FairyPosition *position, int limit);

/*
 * For a key that mates in `length` moves, writes every defence and its quickest answer in
 * coordinates, one pair a line and indented by depth. Stops early if the prover gives up.
 */
void lines_print_tree(FILE *out, Prover *prover, const FairyPosition *position, Move key,
                      int length, bool chess960);
