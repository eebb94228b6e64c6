#include "engine/web/streams.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "engine/web/view.h"

enum { BLOCK_BYTES = 4096, HANG_UPS_AT_ONCE = 64 };

typedef struct Stream {
    Watcher watcher; /* First, so that a watcher is its stream. */
    Streams *streams;
    struct MHD_Connection *connection;
    int socket;
    bool suspended, changed, owes_heartbeat, ended;
    char *event; /* What is being sent. */
    size_t event_size, sent;
    LIST_ENTRY(Stream) link;
} Stream;

struct Streams {
    LIST_HEAD(, Stream) all;
    int hang_ups; /* An epoll set: the daemon does not watch a connection that is suspended. */
    int64_t next_heartbeat_ms;
};

static void wake(Stream *stream)
{
    if (stream->suspended)
        MHD_resume_connection(stream->connection);
    stream->suspended = false;
}

static void end(Stream *stream)
{
    stream->ended = true;
    wake(stream);
}

static void on_change(Watcher *watcher)
{
    Stream *stream = (Stream *)watcher;

    stream->changed = true;
    wake(stream);
}

static char *state_event(const Watcher *watcher)
{
    char *state = view_state(room_sitting(watcher->room), room_audience(watcher->room),
                             (Viewer){.sides = watcher->sides}, clock_now_ms());
    char *event = NULL;

    if (state && asprintf(&event, "data: %s\n\n", state) < 0)
        event = NULL;
    free(state);
    return event;
}

static void begin_event(Stream *stream)
{
    free(stream->event);
    stream->event = stream->changed ? state_event(&stream->watcher) : strdup(":\n\n");
    stream->event_size = stream->event ? strlen(stream->event) : 0;
    stream->sent = 0;
    stream->changed = stream->owes_heartbeat = false;
    stream->ended |= !stream->event;
}

static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t room)
{
    Stream *stream = context;

    (void)position;
    if (stream->sent == stream->event_size && (stream->changed || stream->owes_heartbeat))
        begin_event(stream);
    if (stream->ended)
        return MHD_CONTENT_READER_END_OF_STREAM;

    size_t left = stream->event_size - stream->sent;
    size_t size = left < room ? left : room;

    if (size == 0) {
        stream->suspended = true;
        MHD_suspend_connection(stream->connection);
        return 0;
    }
    memcpy(buffer, stream->event + stream->sent, size);
    stream->sent += size;
    return (ssize_t)size;
}

static void close_stream(void *context)
{
    Stream *stream = context;

    epoll_ctl(stream->streams->hang_ups, EPOLL_CTL_DEL, stream->socket, NULL);
    room_leave(&stream->watcher);
    LIST_REMOVE(stream, link);
    free(stream->event);
    free(stream);
}

struct MHD_Response *streams_open(Streams *streams, struct MHD_Connection *connection, Room *room,
                                  Sides sides, Refusal *refusal)
{
    Stream *stream = malloc(sizeof *stream);

    if (!stream) {
        refuse_for_memory(refusal);
        return NULL;
    }
    *stream = (Stream){
        .watcher = {.sides = sides, .on_change = on_change},
        .streams = streams,
        .connection = connection,
        .socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
    if (!room_watch(room, &stream->watcher, refusal)) {
        free(stream);
        return NULL;
    }
    LIST_INSERT_HEAD(&streams->all, stream, link);

    /* Should this fail, the heartbeat still finds out, only later. */
    epoll_ctl(streams->hang_ups, EPOLL_CTL_ADD, stream->socket,
              &(struct epoll_event){.events = EPOLLRDHUP | EPOLLONESHOT, .data.ptr = stream});

    struct MHD_Response *response = MHD_create_response_from_callback(
        MHD_SIZE_UNKNOWN, BLOCK_BYTES, read_stream, stream, close_stream);

    if (!response) {
        close_stream(stream);
        refuse_for_memory(refusal);
    }
    return response;
}

int streams_descriptor(const Streams *streams)
{
    return streams->hang_ups;
}

void streams_tend(Streams *streams, int64_t now_ms)
{
    struct epoll_event events[HANG_UPS_AT_ONCE];
    int count = epoll_wait(streams->hang_ups, events, LENGTH(events), 0);

    for (int i = 0; i < count; i++)
        end(events[i].data.ptr);
    if (now_ms < streams->next_heartbeat_ms)
        return;
    streams->next_heartbeat_ms = now_ms + HEARTBEAT_MS;
    for (Stream *stream = LIST_FIRST(&streams->all); stream; stream = LIST_NEXT(stream, link)) {
        stream->owes_heartbeat = true;
        wake(stream);
    }
}

void streams_end_all(Streams *streams)
{
    for (Stream *stream = LIST_FIRST(&streams->all); stream; stream = LIST_NEXT(stream, link))
        end(stream);
}

Streams *streams_create(Error *error)
{
    Streams *streams = calloc(1, sizeof *streams);

    if (streams && (streams->hang_ups = epoll_create1(EPOLL_CLOEXEC)) >= 0)
        return streams;
    error_from_errno(error, "event streams");
    free(streams);
    return NULL;
}

void streams_destroy(Streams *streams)
{
    if (streams)
        close(streams->hang_ups);
    free(streams);
}
