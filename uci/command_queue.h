/*
 * Hands lines from the thread that reads them to the one that carries them out, and lets the
 * reader steer searches meanwhile: a `stop` reaches every `go` before it, running or waiting.
 */
#pragma once

#include <pthread.h>

#include "uci/parse.h"

typedef struct QueuedLine QueuedLine;

struct QueuedLine {
    QueuedLine *next;
    int64_t number, read_at_us;
    bool is_immediate; /* Such as `isready`: it waits for other commands, but never for a search. */
    bool too_long;     /* Then the text is only the start of the line. */
    char text[];
};

/* Start from COMMAND_QUEUE_INITIAL. */
typedef struct CommandQueue {
    pthread_mutex_t lock;
    pthread_cond_t changed;
    QueuedLine *first, *last;
    size_t bytes;
    int waiting_commands; /* Those in the queue that are not immediate. */
    int64_t last_command, stop_through, ponderhit_through, quit_after;
    bool closed;

    const GoParams *go; /* The running search's, or NULL. */
    int64_t go_number;
    SearchSignals signals;
} CommandQueue;

#define COMMAND_QUEUE_INITIAL                                                  \
    {                                                                          \
        .lock = PTHREAD_MUTEX_INITIALIZER, .changed = PTHREAD_COND_INITIALIZER \
    }

/* ---- For the reader */

/*
 * Returns false, and takes nothing, for an immediate line while a search runs on, or if there is no
 * memory. Any other line ends a search that would never end by itself. Waits while the queue is
 * full.
 */
bool command_queue_push(CommandQueue *queue, const char *text, bool is_immediate, bool too_long);

void command_queue_stop(CommandQueue *queue);
void command_queue_ponderhit(CommandQueue *queue);

/* No more lines will come. With `quits`, a search that the last command began is stopped too. */
void command_queue_close(CommandQueue *queue, bool quits);

/* ---- For the thread that carries the lines out, and then free()s them */

/* NULL once the queue is closed and empty. */
QueuedLine *command_queue_pop(CommandQueue *queue);

/* Readies the signals, and returns the list of immediate lines that must not wait for this search.
 */
QueuedLine *command_queue_begin_search(CommandQueue *queue, const QueuedLine *line,
                                       const GoParams *go);

/* First waits while the protocol allows no `bestmove`: during analysis and pondering. */
void command_queue_end_search(CommandQueue *queue);
