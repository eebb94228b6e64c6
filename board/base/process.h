/*
 * Another program, spoken to through its standard input and output. One thread may read while
 * another writes. Its standard error is ours, and Ctrl-C at the terminal does not reach it.
 */
#pragma once

#include "board/base/error.h"

enum { MAX_COMMAND_BYTES = 4096, MAX_COMMAND_WORDS = 64, WAIT_FOREVER = -1 };

typedef enum PipeStatus { PIPE_OK, PIPE_TIMED_OUT, PIPE_CLOSED } PipeStatus;

typedef struct Process Process;

/* A command cut into words; `words` ends with NULL and points into `text`. */
typedef struct CommandWords {
    char text[MAX_COMMAND_BYTES];
    char *words[MAX_COMMAND_WORDS + 1];
} CommandWords;

/* Spaces separate words, except between single or double quotes. Nothing else is special. */
bool process_split_command(CommandWords *out, const char *command, Error *error);

/*
 * No shell is involved. The command is split as above, unless all of it names a file, and a
 * program without a folder is looked for on the PATH.
 */
Process *process_start(const char *command, Error *error);

/* Waits for at least one byte. A time-out of 0 only looks. */
PipeStatus process_read(Process *process, char *buffer, size_t room, size_t *count,
                        int64_t timeout_ms);

/* Writes everything, or fails. A program that has ended raises no signal here. */
PipeStatus process_write(Process *process, const char *bytes, size_t size, int64_t timeout_ms);

/* Closes the program's input, and kills it if it has not ended within the grace. May be NULL. */
void process_destroy(Process *process, int64_t grace_ms);
