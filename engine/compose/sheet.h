/* A printable page of problems, with the solutions on a page of their own. */
#pragma once

#include "board/base/file.h"
#include "engine/compose/problem.h"

extern const FileKind sheet_kind;

/* One self-contained HTML document. All the problems are mates in `length`. */
void sheet_write(FILE *out, const Problem *problems, int count, int length);
