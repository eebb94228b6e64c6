/* A printable page of problems, with the solutions on a page of their own. */
#pragma once

#include "engine/compose/problem.h"

/* One self-contained HTML document. All the problems are mates in `length`. */
void sheet_write(FILE *out, const Problem *problems, int count, int length);
