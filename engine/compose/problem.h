/* A mate problem, and what makes a position fit to be one. */
#pragma once

#include <stdio.h>

#include "engine/compose/lines.h"

enum { PROBLEM_SOURCE_SIZE = 160 };

typedef struct Problem {
    FairyPosition position;
    int length;
    MainLine line;                    /* Starts with the key. */
    char source[PROBLEM_SOURCE_SIZE]; /* The game that it comes from; may be empty. */
} Problem;

/*
 * Given the position and the length, fills in the line. False unless there is no shorter mate,
 * there is exactly one key, and that key is no capture, check or promotion. Clears the table.
 */
bool problem_prove(Problem *problem, ProofTable *table);

/* One line, with `bm`, `dm`, and the source as `id`. */
void problem_print_epd(FILE *out, const Problem *problem);
