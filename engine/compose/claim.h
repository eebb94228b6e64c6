/* What a line of EPD claims about a mate: `dm`, and perhaps `bm`. */
#pragma once

#include "board/fairy/movegen.h"
#include "board/fairy/rules.h"

typedef struct Claim {
    FairyPosition position;
    int length;      /* Negative if the side to move is the one mated. */
    FairyMoves keys; /* From `bm`; may be empty. */
} Claim;

bool claim_parse(Claim *out, const char *line, const Rules *rules, Error *error);
