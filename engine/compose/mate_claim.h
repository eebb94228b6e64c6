/* What a line of EPD claims about a mate: `dm`, and perhaps `bm`. */
#pragma once

#include "board/fairy/movegen.h"
#include "board/fairy/rules.h"

typedef struct MateClaim {
    FairyPosition position;
    int length;      /* Negative if the side to move is the one mated. */
    FairyMoves keys; /* From `bm`; may be empty. */
} MateClaim;

bool mate_claim_parse(MateClaim *out, const char *line, const VariantRules *rules, Error *error);
