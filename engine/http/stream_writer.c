#include "engine/http/stream_writer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/queue.h>
#include <unistd.h>

enum { BLOCK_BYTES = 4096, HANG_UPS_AT_ONCE = 64 };

typedef struct StreamWriter {
    HttpStream *stream;
    StreamWriters *writers;
    struct MHD_Connection *connection;
    int socket;
    bool suspended, heartbeat_due, ended;
    char *part; /* What is being sent. */
    size_t part_size, sent;
    LIST_ENTRY(StreamWriter) link;
} StreamWriter;

struct StreamWriters {
    LIST_HEAD(, StreamWriter) all;
    int hang_ups; /* An epoll set: the daemon does not watch a connection that is suspended. */
    int64_t next_heartbeat_ms;
    bool resumed;
};

static void resume(StreamWriter *writer)
{
    if (!writer->suspended)
        return;
    MHD_resume_connection(writer->connection);
    writer->suspended = false;
    writer->writers->resumed = true;
}

static void end(StreamWriter *writer)
{
    writer->ended = true;
    resume(writer);
}

void http_stream_wake(HttpStream *stream)
{
    if (stream->writer)
        resume(stream->writer);
}

static void begin_part(StreamWriter *writer)
{
    HttpStream *stream = writer->stream;
    char *text = stream->next(stream);

    free(writer->part);
    writer->part = NULL;
    if (!text) {
        writer->ended = stream->finished;
        writer->part = writer->heartbeat_due ? strdup(":\n\n") : NULL;
    } else if (asprintf(&writer->part, stream->is_events ? "data: %s\n\n" : "%s", text) < 0) {
        writer->ended = true;
        writer->part = NULL;
    }
    free(text);
    writer->part_size = writer->part ? strlen(writer->part) : 0;
    writer->sent = 0;
    writer->heartbeat_due = false;
}

static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t capacity)
{
    StreamWriter *writer = context;

    (void)position;
    if (!writer->ended && writer->sent == writer->part_size)
        begin_part(writer);
    if (writer->ended)
        return MHD_CONTENT_READER_END_OF_STREAM;

    size_t left = writer->part_size - writer->sent;
    size_t size = left < capacity ? left : capacity;

    if (size == 0) {
        writer->suspended = true;
        MHD_suspend_connection(writer->connection);
        return 0;
    }
    memcpy(buffer, writer->part + writer->sent, size);
    writer->sent += size;
    return (ssize_t)size;
}

static void close_stream(void *context)
{
    StreamWriter *writer = context;

    epoll_ctl(writer->writers->hang_ups, EPOLL_CTL_DEL, writer->socket, NULL);
    LIST_REMOVE(writer, link);
    writer->stream->writer = NULL;
    writer->stream->close(writer->stream);
    free(writer->part);
    free(writer);
}

struct MHD_Response *stream_writers_add(StreamWriters *writers, struct MHD_Connection *connection,
                                        HttpStream *stream)
{
    StreamWriter *writer = malloc(sizeof *writer);

    if (!writer) {
        stream->close(stream);
        return NULL;
    }
    *writer = (StreamWriter){
        .stream = stream,
        .writers = writers,
        .connection = connection,
        .socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
    stream->writer = writer;
    LIST_INSERT_HEAD(&writers->all, writer, link);

    /* Should this fail, the heartbeat still finds out, only later. */
    epoll_ctl(writers->hang_ups, EPOLL_CTL_ADD, writer->socket,
              &(struct epoll_event){.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = writer});

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_stream, writer, close_stream);

    if (!response)
        close_stream(writer);
    return response;
}

int stream_writers_descriptor(const StreamWriters *writers)
{
    return writers->hang_ups;
}

void stream_writers_update(StreamWriters *writers, int64_t now_ms)
{
    struct epoll_event events[HANG_UPS_AT_ONCE];
    int count = epoll_wait(writers->hang_ups, events, LENGTH(events), 0);

    for (int i = 0; i < count; i++)
        end(events[i].data.ptr);
    if (now_ms < writers->next_heartbeat_ms)
        return;
    writers->next_heartbeat_ms = now_ms + HEARTBEAT_MS;
    for (StreamWriter *each = LIST_FIRST(&writers->all); each; each = LIST_NEXT(each, link)) {
        each->heartbeat_due = each->stream->is_events;
        resume(each);
    }
}

bool stream_writers_take_resumed(StreamWriters *writers)
{
    bool resumed = writers->resumed;

    writers->resumed = false;
    return resumed;
}

void stream_writers_end_all(StreamWriters *writers)
{
    for (StreamWriter *each = LIST_FIRST(&writers->all); each; each = LIST_NEXT(each, link))
        end(each);
}

StreamWriters *stream_writers_create(Error *error)
{
    StreamWriters *writers = calloc(1, sizeof *writers);

    if (writers && (writers->hang_ups = epoll_create1(EPOLL_CLOEXEC)) >= 0)
        return writers;
    error_from_errno(error, "event streams");
    free(writers);
    return NULL;
}

void stream_writers_destroy(StreamWriters *writers)
{
    if (writers)
        close(writers->hang_ups);
    free(writers);
}
