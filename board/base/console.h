/* What the terminal can show, and the one reader of lines from standard input. */
#pragma once

#include <stdio.h>

#include "board/base/process.h"

enum { CONSOLE_LINE_SIZE = 4200 };

/* Each is false unless standard output is a terminal, and readies that terminal if need be. */
bool console_use_color(void);
bool console_use_unicode(void);

/* How much of a line has arrived. Start from {0}. */
typedef struct LineState {
    int length;
    bool too_long; /* Then the text is only the start of the line. */
    bool complete;
} LineState;

/*
 * PIPE_OK gives a line without its LF, and with spaces for NUL bytes and a byte-order mark. After
 * PIPE_TIMED_OUT, call again for the rest of it; the time-out may be WAIT_FOREVER. PIPE_CLOSED is
 * the end of the input, or a Ctrl-C that was caught. One thread at a time may read `stdin`, and
 * never through stdio as well. Any other stream is read without a time-out.
 */
PipeStatus console_read_into(FILE *stream, char *text, int size, LineState *state, int timeout_ms);

/* Start from {0}. */
typedef struct ConsoleLine {
    char text[CONSOLE_LINE_SIZE];
    LineState state;
} ConsoleLine;

/* The same, for a line that a person types. */
PipeStatus console_read_line(ConsoleLine *line, int timeout_ms);

/* Only "yes" or "y", in any case and between any spaces. */
bool console_is_yes(const char *answer);

/* Asks on standard error, adding "(yes/no)", and waits. Ctrl-C and the end of input are no. */
bool console_confirm(const char *format, ...) PRINTF_LIKE(1, 2);
