/* Ctrl-C as a request to stop, so that long work can keep what it has finished. */
#pragma once

#include <stdbool.h>

/* From now on SIGINT and SIGTERM only set a flag. A second one ends the program at once. */
void interrupt_catch(void);

/* Any thread may ask. */
bool interrupt_requested(void);
