/* Counts the leaves of the tree of legal moves in fairy chess. */
#pragma once

#include "board/fairy/movegen.h"

typedef struct FairyPerft {
    FairyMoves moves;
    uint64_t leaves_after[MAX_FAIRY_MOVES];
    uint64_t leaves;
} FairyPerft;

void fairy_perft_divide(FairyPerft *result, const FairyPosition *position, int depth, int threads);
uint64_t fairy_perft(const FairyPosition *position, int depth);
