/* Perft by kind of last move, as in the well-known tables. */
#pragma once

#include "board/position.h"

typedef enum BreakdownColumn {
    BREAKDOWN_NODES,
    BREAKDOWN_CAPTURES, /* With those en passant. */
    BREAKDOWN_EN_PASSANT,
    BREAKDOWN_CASTLES,
    BREAKDOWN_PROMOTIONS,
    BREAKDOWN_CHECKS,            /* Of every kind. */
    BREAKDOWN_DISCOVERED_CHECKS, /* By one piece, which did not move. */
    BREAKDOWN_DOUBLE_CHECKS,
    BREAKDOWN_CHECKMATES,
    BREAKDOWN_COLUMNS
} BreakdownColumn;

typedef struct Breakdown {
    uint64_t counts[BREAKDOWN_COLUMNS];
} Breakdown;

/* Makes every move, down to a depth of at least 1. Returns false if a caught Ctrl-C stopped it. */
bool perft_breakdown(Breakdown *out, const Position *position, int depth, int threads);
