/* One tag pair of PGN, as programs really write it: often with quotes left unescaped. */
#pragma once

#include "board/base/text_buffer.h"

enum { PGN_MAX_TAG_BYTES = 4096 };

/* Whether the text begins like a tag pair: a bracket, a name and a quote. */
bool pgn_tag_begins(const char *text);

/*
 * Reads the pair that starts the text, and returns its length, or 0 if it is malformed, unfinished
 * or too long. `out` becomes the name, a NUL and the value without its escapes.
 */
int pgn_tag_parse(TextBuffer *out, const char *text);
