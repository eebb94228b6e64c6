/* Reads UCI lines as they arrive, with a bound on their length. */
#pragma once

#include <stdio.h>

#include "board/base/text_reader.h"

enum { UCI_MAX_LINE_BYTES = 1 << 20 };

/*
 * `line` has room for UCI_MAX_LINE_BYTES + 1. A longer line is read to its end and fails, and
 * the next call carries on after it. NUL bytes become spaces. A Ctrl-C that was caught ends
 * standard input.
 */
ReadStatus uci_read_line(FILE *stream, char *line, Error *error);
