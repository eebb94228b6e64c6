#include "engine/http/server.h"

#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/random.h"
#include "board/base/text.h"
#include "engine/http/guard.h"
#include "engine/http/rate_limit.h"
#include "engine/http/stream_writer.h"

enum {
    IDLE_SECONDS = 60,
    LONGEST_WAIT_MS = 1000,
    SPARE_DESCRIPTORS = 32,
    CONNECTION_BYTES = 32 << 10,
    HOST_NAME_SIZE = 256
};

typedef struct MHD_Connection Connection;
typedef struct MHD_Response MhdResponse;
typedef enum MHD_Result MhdResult; /* MHD_NO drops the connection. */

struct HttpServer {
    HttpSite site;
    TextList names;
    char host_name[HOST_NAME_SIZE], local_name[HOST_NAME_SIZE + sizeof ".local"];
    struct MHD_Daemon *daemon;
    StreamWriters *writers;
    RateLimit rate;
};

/* The body of a request, as it arrives. */
typedef struct Upload {
    char *bytes;
    size_t size, limit;
} Upload;

/* ---- Responses. */

/* cm-chessboard positions a dragged piece with a style attribute. */
static const char *const common_headers[][2] = {
    {"Content-Security-Policy", "default-src 'self'; style-src 'self' 'unsafe-inline'; "
                                "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"},
    {"Cross-Origin-Resource-Policy", "same-origin"},
    {"Referrer-Policy", "same-origin"},
    {"X-Content-Type-Options", "nosniff"},
};

static MhdResult queue(Connection *connection, HttpStatus status, const char *content_type,
                       MhdResponse *out)
{
    for (int i = 0; i < LENGTH(common_headers); i++)
        MHD_add_response_header(out, common_headers[i][0], common_headers[i][1]);
    MHD_add_response_header(out, "Content-Type", content_type);

    MhdResult result = MHD_queue_response(connection, status, out);

    MHD_destroy_response(out);
    return result;
}

static MhdResponse *with_body(HttpServer *server, Connection *connection,
                              const HttpResponse *response)
{
    if (response->stream)
        return stream_writers_add(server->writers, connection, response->stream);
    if (!response->body)
        return NULL;
    return MHD_create_response_from_buffer(response->body_size ? response->body_size
                                                               : strlen(response->body),
                                           response->body, MHD_RESPMEM_MUST_COPY);
}

static MhdResult send_response(HttpServer *server, Connection *connection, HttpResponse response)
{
    MhdResponse *out = with_body(server, connection, &response);
    char disposition[80];

    free(response.body);
    if (!out)
        return MHD_NO;
    MHD_add_response_header(out, "Cache-Control", "no-store");
    if (response.stream)
        MHD_add_response_header(out, "X-Accel-Buffering", "no"); /* For a proxy in front. */
    if (response.allow)
        MHD_add_response_header(out, "Allow", response.allow);
    if (response.status == HTTP_TOO_MANY_REQUESTS)
        MHD_add_response_header(out, "Retry-After", "1");
    if (response.file_name[0]) {
        snprintf(disposition, sizeof disposition, "attachment; filename=\"%s\"",
                 response.file_name);
        MHD_add_response_header(out, "Content-Disposition", disposition);
    }
    return queue(connection, response.status, response.content_type, out);
}

static const char *header_of(Connection *connection, const char *name)
{
    return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static MhdResult send_asset(Connection *connection, const Asset *asset)
{
    EntityTag tag = asset_entity_tag(asset);
    const char *cached = header_of(connection, "If-None-Match");
    HttpStatus status = !asset->path                         ? HTTP_NOT_FOUND
                        : cached && strstr(cached, tag.text) ? HTTP_NOT_MODIFIED
                                                             : HTTP_OK;
    MhdResponse *out = MHD_create_response_from_buffer(asset_size(asset), (void *)asset->start,
                                                       MHD_RESPMEM_PERSISTENT);

    if (!out)
        return MHD_NO;
    MHD_add_response_header(out, "Cache-Control", "no-cache");
    MHD_add_response_header(out, "ETag", tag.text);
    return queue(connection, status, asset_content_type(asset), out);
}

/* ---- Requests. */

static bool check_request(HttpServer *server, Connection *connection, const HttpRequest *request,
                          RequestLimits limits, HttpError *error)
{
    const struct sockaddr *client =
        MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)->client_addr;
    const char *length = header_of(connection, "Content-Length");
    int64_t size = 0;

    /* First, so that another site's page cannot spend a visitor's allowance. */
    if (!guard_allows(request, &server->names, error))
        return false;
    if (!rate_limit_allows(&server->rate, client, limits.cost, clock_now_us()))
        return HTTP_FAIL(error, HTTP_TOO_MANY_REQUESTS, "too many requests; wait a moment");
    return !length || word_to_integer(word_of(length), 0, limits.max_body_bytes, &size) ||
           HTTP_FAIL(error, HTTP_TOO_LARGE, "a body has at most %d bytes", limits.max_body_bytes);
}

static MhdResult on_headers(HttpServer *server, Connection *connection, const HttpRequest *request,
                            void **state)
{
    RequestLimits limits = server->site.limits ? server->site.limits(request)
                                               : (RequestLimits){1, DEFAULT_MAX_BODY_BYTES};
    HttpError error;

    if (!check_request(server, connection, request, limits, &error))
        return send_response(server, connection, http_error_response(&error));

    Upload *upload = malloc(sizeof *upload);

    if (!upload)
        return MHD_NO;
    *upload = (Upload){.limit = (size_t)limits.max_body_bytes};
    *state = upload;
    return MHD_YES;
}

/* No answer can be sent in the middle of a body, so a chunked one that runs over is cut off. */
static MhdResult on_body(Upload *upload, const char *bytes, size_t *size)
{
    char *grown =
        *size <= upload->limit - upload->size ? realloc(upload->bytes, upload->size + *size) : NULL;

    if (!grown)
        return MHD_NO;
    memcpy(grown + upload->size, bytes, *size);
    upload->bytes = grown;
    upload->size += *size;
    *size = 0;
    return MHD_YES;
}

static MhdResult dispatch(HttpServer *server, Connection *connection, const HttpRequest *request)
{
    if (strncmp(request->path, "/api/", strlen("/api/")) != 0)
        return http_is_read_only(request)
                   ? send_asset(connection, asset_find(server->site.assets, request->path))
                   : send_response(server, connection, http_method_not_allowed("GET, HEAD"));

    HttpResponse response = server->site.handle(server->site.context, request);

    /* The library would follow the headers of a stream with its last chunk, even for HEAD. */
    if (response.stream && strcmp(request->method, "HEAD") == 0) {
        response.stream->close(response.stream);
        response.stream = NULL;
        response.body = strdup("");
    }
    return send_response(server, connection, response);
}

/* Called once for the headers, once for each piece of the body, and once at the end. */
static MhdResult on_request(void *context, Connection *connection, const char *path,
                            const char *method, const char *version, const char *bytes,
                            size_t *size, void **state)
{
    Upload *upload = *state;
    HttpRequest request = {.method = method,
                           .path = path,
                           .host = header_of(connection, "Host"),
                           .origin = header_of(connection, "Origin"),
                           .fetch_site = header_of(connection, "Sec-Fetch-Site"),
                           .content_type = header_of(connection, "Content-Type"),
                           .authorization = header_of(connection, "Authorization")};

    (void)version;
    if (!upload)
        return on_headers(context, connection, &request, state);
    if (*size > 0)
        return on_body(upload, bytes, size);
    request.body = upload->bytes ? upload->bytes : "";
    request.body_size = upload->size;
    return dispatch(context, connection, &request);
}

static void on_request_end(void *context, Connection *connection, void **state,
                           enum MHD_RequestTerminationCode reason)
{
    Upload *upload = *state;

    (void)context, (void)connection, (void)reason;
    if (upload)
        free(upload->bytes);
    free(upload);
    *state = NULL;
}

/* ---- The daemon. */

/* As many as the system lets this process open, with some left for its files. */
static unsigned raise_connection_limit(void)
{
    struct rlimit limit = {0};
    rlim_t wanted = MAX_CONNECTIONS + SPARE_DESCRIPTORS;

    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    setrlimit(RLIMIT_NOFILE, &limit);
    return (unsigned)int_max((int)limit.rlim_cur - SPARE_DESCRIPTORS, 1);
}

/* Others on the network know this machine as NAME or NAME.local. */
static void add_own_names(HttpServer *server)
{
    TextList *names = &server->names;

    if (names->count + 2 > LENGTH(names->items) ||
        gethostname(server->host_name, sizeof server->host_name - 1) != 0)
        return;
    snprintf(server->local_name, sizeof server->local_name, "%s.local", server->host_name);
    names->items[names->count++] = server->host_name;
    names->items[names->count++] = server->local_name;
}

HttpServer *http_server_create(const Listener *listener, const HttpSettings *settings,
                               HttpSite site, Error *error)
{
    StreamWriters *writers = stream_writers_create(error);
    HttpServer *server = writers ? calloc(1, sizeof *server) : NULL;

    if (server) {
        server->site = site;
        server->names = settings->names;
        server->writers = writers;
        if (!listener->on_loopback)
            add_own_names(server);
        rate_limit_init(&server->rate, settings->requests_per_second,
                        (uint64_t)random_fresh_seed());
        // clang-format off
        server->daemon = MHD_start_daemon(
            MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, on_request, server,
            MHD_OPTION_LISTEN_SOCKET, listener->socket,
            MHD_OPTION_NOTIFY_COMPLETED, on_request_end, NULL,
            MHD_OPTION_CONNECTION_LIMIT, raise_connection_limit(),
            MHD_OPTION_PER_IP_CONNECTION_LIMIT, (unsigned)settings->connections,
            MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)CONNECTION_BYTES,
            MHD_OPTION_CONNECTION_TIMEOUT, (unsigned)IDLE_SECONDS,
            MHD_OPTION_END);
        // clang-format on
    }
    if (server && server->daemon)
        return server;
    if (writers)
        error_set(error, "the HTTP server could not be started");
    stream_writers_destroy(writers);
    free(server);
    return NULL;
}

void http_server_destroy(HttpServer *server)
{
    if (!server)
        return;
    stream_writers_end_all(server->writers);
    MHD_stop_daemon(server->daemon);
    stream_writers_destroy(server->writers);
    free(server);
}

void http_server_poll(HttpServer *server, int wake_descriptor, int64_t wait_ms)
{
    struct pollfd sources[] = {
        {MHD_get_daemon_info(server->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd, POLLIN, 0},
        {stream_writers_descriptor(server->writers), POLLIN, 0},
        {wake_descriptor, POLLIN, 0}};
    MHD_UNSIGNED_LONG_LONG daemon_ms = 0;

    wait_ms =
        stream_writers_take_resumed(server->writers) ? 0 : int64_min(wait_ms, LONGEST_WAIT_MS);
    if (MHD_get_timeout(server->daemon, &daemon_ms) == MHD_YES && daemon_ms < INT32_MAX)
        wait_ms = int64_min(wait_ms, (int64_t)daemon_ms);
    poll(sources, LENGTH(sources), (int)int64_max(wait_ms, 0));
    stream_writers_update(server->writers, clock_now_ms());
    MHD_run(server->daemon);
}
