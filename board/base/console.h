/* The terminal that a person sits at: what it can show, and lines typed with a time-out. */
#pragma once

#include "board/base/process.h"

enum { CONSOLE_LINE_SIZE = 4200 };

/* Each is false unless standard output is a terminal, and readies that terminal if need be. */
bool console_use_color(void);
bool console_use_unicode(void);

/* Start from {0}. It reads standard input unbuffered, so do not mix it with `stdin`. */
typedef struct ConsoleLine {
    char text[CONSOLE_LINE_SIZE];
    int length;
    bool too_long; /* Then the text is only the start of the line. */
    bool complete;
} ConsoleLine;

/* PIPE_OK gives a line without its end. After PIPE_TIMED_OUT, call again for the rest of it. */
PipeStatus console_read_line(ConsoleLine *line, int timeout_ms);
