/* Lines typed on standard input, read without waiting, so that the camera is watched meanwhile. */
#pragma once

#include "board/base/console.h"

enum { TYPED_LINE_SIZE = 256 };

typedef struct TypedLine {
    char text[TYPED_LINE_SIZE]; /* Trimmed; the rest of a longer line is dropped. */
} TypedLine;

/* Start from {0}. */
typedef struct Keyboard {
    bool closed; /* No more lines will come. */
    ConsoleLine pending;
} Keyboard;

/* False if no line is complete within `wait_ms`, all of which then passes even if it is closed. */
bool keyboard_read(Keyboard *keyboard, TypedLine *line, int wait_ms);

/* Whether the line is one of the words, which are separated by spaces. Case does not matter. */
bool typed_line_is(const TypedLine *line, const char *words);
