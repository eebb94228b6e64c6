#include "uci/command_queue.h"

#include <stdlib.h>
#include <string.h>

#include "board/base/clock.h"

enum { MAX_QUEUED_BYTES = 4 << 20 };

static size_t size_of(const char *text)
{
    return sizeof(QueuedLine) + strlen(text) + 1;
}

static bool never_ends(const CommandQueue *queue)
{
    return !queue->go->is_perft && (queue->go->infinite || queue->signals.pondering);
}

static void steer_search(CommandQueue *queue)
{
    const GoParams *go = queue->go;
    bool stops = queue->go_number <= queue->stop_through;

    if (queue->signals.pondering && queue->go_number <= queue->ponderhit_through) {
        stops |= !go->infinite && !limits_are_bounded(&go->limits);
        queue->signals.pondering = false;
    }
    /* A script that pipes in "go perft" and "quit" wants its count. */
    stops |= queue->go_number == queue->quit_after && !go->is_perft;
    stops |= (queue->waiting_commands > 0 || queue->closed) && never_ends(queue);
    if (stops)
        queue->signals.stop = true;
}

static void announce_and_unlock(CommandQueue *queue)
{
    if (queue->go)
        steer_search(queue);
    pthread_mutex_unlock(&queue->lock);
    pthread_cond_broadcast(&queue->changed);
}

static void append(CommandQueue *queue, QueuedLine *line)
{
    line->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = line;
    queue->last = line;
    queue->bytes += size_of(line->text);
    queue->waiting_commands += !line->is_immediate;
}

static QueuedLine *take_first(CommandQueue *queue)
{
    QueuedLine *line = queue->first;

    if (line) {
        queue->first = line->next;
        queue->bytes -= size_of(line->text);
        queue->waiting_commands -= !line->is_immediate;
    }
    return line;
}

bool command_queue_push(CommandQueue *queue, const char *text, bool is_immediate, bool too_long)
{
    QueuedLine *line = NULL;

    pthread_mutex_lock(&queue->lock);
    while (queue->bytes > MAX_QUEUED_BYTES)
        pthread_cond_wait(&queue->changed, &queue->lock);
    if (!is_immediate || !queue->go || queue->signals.stop)
        line = malloc(size_of(text));
    if (line) {
        queue->last_command += !is_immediate;
        *line = (QueuedLine){NULL, queue->last_command, clock_now_us(), is_immediate, too_long};
        memcpy(line->text, text, strlen(text) + 1);
        append(queue, line);
    }
    announce_and_unlock(queue);
    return line;
}

void command_queue_stop(CommandQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->stop_through = queue->last_command;
    announce_and_unlock(queue);
}

void command_queue_ponderhit(CommandQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    queue->ponderhit_through = queue->last_command;
    announce_and_unlock(queue);
}

void command_queue_close(CommandQueue *queue, bool quits)
{
    pthread_mutex_lock(&queue->lock);
    queue->closed = true;
    queue->quit_after = quits ? queue->last_command : 0;
    announce_and_unlock(queue);
}

QueuedLine *command_queue_pop(CommandQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    while (!queue->first && !queue->closed)
        pthread_cond_wait(&queue->changed, &queue->lock);

    QueuedLine *line = take_first(queue);

    announce_and_unlock(queue);
    return line;
}

static QueuedLine *take_immediate_lines(CommandQueue *queue)
{
    QueuedLine *immediate = NULL;
    QueuedLine **end = &immediate;

    for (const QueuedLine *last = queue->first ? queue->last : NULL; last;) {
        QueuedLine *line = take_first(queue);

        last = line == last ? NULL : last;
        if (line->is_immediate) {
            line->next = NULL;
            *end = line;
            end = &line->next;
        } else {
            append(queue, line);
        }
    }
    return immediate;
}

QueuedLine *command_queue_begin_search(CommandQueue *queue, const QueuedLine *line,
                                       const GoParams *go)
{
    pthread_mutex_lock(&queue->lock);
    queue->go = go;
    queue->go_number = line->number;
    queue->signals.stop = false;
    queue->signals.pondering = go->ponder;
    steer_search(queue);

    QueuedLine *immediate = queue->signals.stop ? NULL : take_immediate_lines(queue);

    announce_and_unlock(queue);
    return immediate;
}

void command_queue_end_search(CommandQueue *queue)
{
    pthread_mutex_lock(&queue->lock);
    while (!queue->signals.stop && never_ends(queue))
        pthread_cond_wait(&queue->changed, &queue->lock);
    queue->go = NULL;
    pthread_mutex_unlock(&queue->lock);
}
