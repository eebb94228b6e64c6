/* Ctrl-C as a request to stop, so that long work can keep what it has finished. */
#pragma once

#include <stdbool.h>

/*
 * From now on SIGINT and SIGTERM only set a flag, and a second one ends the program at once. A
 * closed terminal (SIGHUP) sets the flag too, unless that signal is ignored, as under nohup.
 */
void interrupt_catch(void);

/* Any thread may ask. */
bool interrupt_requested(void);
