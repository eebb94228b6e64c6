#include "engine/web/server.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

#include "board/base/clock.h"
#include "board/base/interrupt.h"
#include "board/base/random.h"
#include "board/base/text.h"
#include "engine/web/api.h"
#include "engine/web/assets.h"
#include "engine/web/guard.h"
#include "engine/web/rate.h"
#include "engine/web/streams.h"

enum { IDLE_SECONDS = 60, SPARE_DESCRIPTORS = 32, CONNECTION_BYTES = 32 << 10 };

typedef struct MHD_Connection Connection;
typedef struct MHD_Response Response;
typedef enum MHD_Result Outcome; /* MHD_NO drops the connection. */

struct Server {
    ServerSettings settings;
    struct MHD_Daemon *daemon;
    Hall *hall;
    EnginePool *pool;
    Streams *streams;
    RateLimit rate;
};

/* The body of a request, as it arrives. */
typedef struct Upload {
    char bytes[MAX_BODY_BYTES];
    size_t size;
} Upload;

/* ---- Answers. */

/* The board library positions a dragged piece with a style attribute. */
static const char *const common_headers[][2] = {
    {"Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'; "
                                "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

static Outcome send_response(Connection *connection, HttpStatus status, const char *content_type,
                             Response *response)
{
    for (int i = 0; i < LENGTH(common_headers); i++)
        MHD_add_response_header(response, common_headers[i][0], common_headers[i][1]);
    MHD_add_response_header(response, "Content-Type", content_type);

    Outcome outcome = MHD_queue_response(connection, status, response);

    MHD_destroy_response(response);
    return outcome;
}

static Outcome send_reply(Connection *connection, Reply reply)
{
    Response *response =
        reply.body
            ? MHD_create_response_from_buffer(strlen(reply.body), reply.body, MHD_RESPMEM_MUST_COPY)
            : NULL;
    char disposition[80];

    free(reply.body);
    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Cache-Control", "no-store");
    if (reply.allow)
        MHD_add_response_header(response, "Allow", reply.allow);
    if (reply.status == HTTP_TOO_MANY)
        MHD_add_response_header(response, "Retry-After", "1");
    if (reply.file_name[0]) {
        snprintf(disposition, sizeof disposition, "attachment; filename=\"%s\"", reply.file_name);
        MHD_add_response_header(response, "Content-Disposition", disposition);
    }
    return send_response(connection, reply.status, reply.content_type, response);
}

static Outcome send_stream(Server *server, Connection *connection, const Reply *reply)
{
    Refusal refusal;
    Response *response =
        streams_open(server->streams, connection, reply->stream_of, reply->sides, &refusal);

    if (!response)
        return send_reply(connection, reply_refusing(&refusal));
    MHD_add_response_header(response, "Cache-Control", "no-store");
    MHD_add_response_header(response, "X-Accel-Buffering", "no"); /* For a proxy in front. */
    return send_response(connection, reply->status, reply->content_type, response);
}

static const char *header_of(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static Outcome send_asset(Connection *connection, const char *path)
{
    Asset asset = asset_at(path);
    const char *cached = header_of(connection, "If-None-Match");
    HttpStatus status = !asset.found                          ? HTTP_NOT_FOUND
                        : cached && strstr(cached, asset.tag) ? HTTP_NOT_MODIFIED
                                                              : HTTP_OK;
    Response *response =
        MHD_create_response_from_buffer(asset.size, (void *)asset.bytes, MHD_RESPMEM_PERSISTENT);

    if (!response)
        return MHD_NO;
    MHD_add_response_header(response, "Cache-Control", "no-cache");
    MHD_add_response_header(response, "ETag", asset.tag);
    return send_response(connection, status, asset.content_type, response);
}

/* ---- Requests. */

static bool admits(Server *server, Connection *connection, const Request *request, Refusal *refusal)
{
    const struct sockaddr *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const char *length = header_of(connection, "Content-Length");
    int64_t size = 0;

    /* First, so that another site's page cannot spend a player's allowance on new games. */
    if (!guard_admits(request, &server->settings.names, refusal))
        return false;
    if (!rate_limit_allows(&server->rate, client, api_cost(request), clock_now_us()))
        return REFUSE(refusal, HTTP_TOO_MANY, "too many requests; wait a moment");
    return !length || word_to_integer(word_of(length), 0, MAX_BODY_BYTES, &size) ||
           REFUSE(refusal, HTTP_TOO_LARGE, "a body has at most %d bytes", MAX_BODY_BYTES);
}

static Outcome answer(Server *server, Connection *connection, const Request *request)
{
    if (!api_owns(request->path))
        return request_only_reads(request)
                   ? send_asset(connection, request->path)
                   : send_reply(connection, reply_wrong_method("GET, HEAD"));

    Reply reply = api_answer(server->hall, request, clock_now_ms());

    /* The library would follow the headers of a stream with its last chunk, even for HEAD. */
    if (reply.stream_of && strcmp(request->method, "HEAD") == 0) {
        reply.body = strdup("");
        reply.stream_of = NULL;
    }
    return reply.stream_of ? send_stream(server, connection, &reply)
                           : send_reply(connection, reply);
}

/* No answer can be sent in the middle of a body, so a chunked one that runs over is cut off. */
static Outcome receive(Upload *upload, const char *bytes, size_t *size)
{
    if (*size > sizeof upload->bytes - upload->size)
        return MHD_NO;
    memcpy(upload->bytes + upload->size, bytes, *size);
    upload->size += *size;
    *size = 0;
    return MHD_YES;
}

/* Called once for the headers, once for each piece of the body, and once at the end. */
static Outcome on_request(void *context, Connection *connection, const char *path,
                          const char *method, const char *version, const char *bytes, size_t *size,
                          void **state)
{
    Upload *upload = *state;
    Refusal refusal;
    Request request = {.method = method,
                       .path = path,
                       .host = header_of(connection, "Host"),
                       .origin = header_of(connection, "Origin"),
                       .fetch_site = header_of(connection, "Sec-Fetch-Site"),
                       .content_type = header_of(connection, "Content-Type"),
                       .authorization = header_of(connection, "Authorization")};

    (void)version;
    if (!upload) {
        if (!admits(context, connection, &request, &refusal))
            return send_reply(connection, reply_refusing(&refusal));
        *state = calloc(1, sizeof *upload);
        return *state ? MHD_YES : MHD_NO;
    }
    if (*size > 0)
        return receive(upload, bytes, size);
    request.body = upload->bytes;
    request.body_size = upload->size;
    return answer(context, connection, &request);
}

static void on_request_end(void *context, Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason)
{
    (void)context, (void)connection, (void)reason;
    free(*state);
    *state = NULL;
}

/* ---- Life. */

/* As many as the system lets this process open, with some left for the database. */
static unsigned claim_connections(void)
{
    struct rlimit limit = {0};
    rlim_t wanted = MAX_CONNECTIONS + SPARE_DESCRIPTORS;

    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (unsigned)int_max((int)limit.rlim_cur - SPARE_DESCRIPTORS, 1);
}

Server *server_create(int socket, const ServerSettings *settings, Hall *hall, EnginePool *pool,
                      Error *error)
{
    Streams *streams = streams_create(error);
    Server *server = streams ? calloc(1, sizeof *server) : NULL;

    if (server) {
        server->settings = *settings;
        server->hall = hall;
        server->pool = pool;
        server->streams = streams;
        rate_limit_init(&server->rate, settings->requests_per_second,
                        (uint64_t)random_fresh_seed());
        // clang-format off
        server->daemon = MHD_start_daemon(
            MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
            MHD_OPTION_LISTEN_SOCKET, socket,
            MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
            MHD_OPTION_CONNECTION_LIMIT, claim_connections(),
            MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)settings->connections,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
            MHD_OPTION_END);
        // clang-format on
    }
    if (server && server->daemon)
        return server;
    if (streams)
        error_set(error, "the HTTP server could not be started");
    streams_destroy(streams);
    free(server);
    return NULL;
}

void server_destroy(Server *server)
{
    if (!server)
        return;
    streams_end_all(server->streams);
    MHD_stop_daemon(server->daemon);
    streams_destroy(server->streams);
    free(server);
}

static void wait_for_work(const Server *server, int64_t wait_ms)
{
    struct pollfd sources[] = {
        {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        {streams_descriptor(server->streams), POLLIN, 0},
        {engine_pool_descriptor(server->pool), POLLIN, 0}};
    MHD_UNSIGNED_LONG_LONG daemon_ms = 0;

    if (MHD_get_timeout(server->daemon, &daemon_ms) == MHD_YES && daemon_ms < INT32_MAX)
        wait_ms = int64_min(wait_ms, (int64_t)daemon_ms);
    poll(sources, LENGTH(sources), (int)int64_max(wait_ms, 0));
}

void server_run(Server *server)
{
    while (!interrupt_requested()) {
        int64_t now_ms = clock_now_ms();

        streams_tend(server->streams, now_ms);
        wait_for_work(server, hall_tend(server->hall, now_ms) - now_ms);
        MHD_run(server->daemon);
    }
}
