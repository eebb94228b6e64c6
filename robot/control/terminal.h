/* Questions to the person at the keyboard. Prompts go to standard error. */
#pragma once

#include "board/base/compiler.h"

enum { ANSWER_SIZE = 200 };

/* The next line of standard input, trimmed and cut to fit. False at its end, and on Ctrl-C. */
bool terminal_read_line(char answer[ANSWER_SIZE]);

/* Shows the request, and waits for Enter. False if the answer is no, or as above. */
bool terminal_confirm(const char *format, ...) PRINTF_LIKE(1, 2);
