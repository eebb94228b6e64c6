/* The last move of a mate, where a prover spends most of its time. */
#pragma once

#include "board/fairy/position.h"

/* A move that mates at once, or NO_MOVE if there is none. */
Move mate_in_one(const FairyPosition *position);
