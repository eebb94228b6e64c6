#include "robot/camera/http_source.h"

#include <curl/curl.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>

#include "board/base/clock.h"
#include "robot/camera/mjpeg_parser.h"

enum { POLL_MS = 50, HTTP_OK = 200, HTTP_UNAUTHORIZED = 401, HTTP_FORBIDDEN = 403 };

/* Known from its Content-Type. Some servers give a stream, or a snapshot, no telling type. */
typedef enum BodyKind { BODY_UNREAD, BODY_SNAPSHOT, BODY_MULTIPART, BODY_OTHER } BodyKind;

typedef struct Response {
    BodyKind kind;
    TextBuffer snapshot;
    MjpegParser parser;
    int64_t frames_given, deadline_ms;
    Error refusal; /* Why we broke it off, if we did. */
} Response;

struct HttpSource {
    CURLU *url;
    CURL *request;
    CURLM *transfers;
    char name[280];
    int timeout_ms;
    bool is_busy;
    Response response;
};

static bool starts_with(const char *text, const char *start)
{
    return text && strncasecmp(text, start, strlen(start)) == 0;
}

static bool read_headers(HttpSource *source, Error *error)
{
    long status = 0;
    const char *type = NULL;

    curl_easy_getinfo(source->request, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(source->request, CURLINFO_CONTENT_TYPE, &type);
    if (status == HTTP_UNAUTHORIZED || status == HTTP_FORBIDDEN)
        return error_set(error, "the camera wants the right user and password, as in "
                                "http://USER:PASSWORD@HOST/");
    if (status != HTTP_OK)
        return error_set(error, "the camera answers with HTTP status %ld; check the URL", status);
    if (starts_with(type, "text/html"))
        return error_set(error, "this is a web page; give the URL of its stream or snapshot");
    source->response.kind = starts_with(type, "image/")       ? BODY_SNAPSHOT
                            : starts_with(type, "multipart/") ? BODY_MULTIPART
                                                              : BODY_OTHER;
    return true;
}

static bool read_body(Response *response, const char *bytes, size_t size, Error *error)
{
    if (response->kind != BODY_SNAPSHOT)
        return mjpeg_parser_feed(&response->parser, (const uint8_t *)bytes, size, error);
    if (response->snapshot.length + size > HTTP_MAX_FRAME_BYTES)
        return error_set(error, "the picture is larger than %d MB", HTTP_MAX_FRAME_BYTES >> 20);
    text_buffer_add_bytes(&response->snapshot, bytes, size);
    return !response->snapshot.failed || error_set(error, "there is no memory for a frame");
}

/* libcurl's write callback: any answer but `size` ends the request. */
static size_t receive(char *bytes, size_t one, size_t size, void *context)
{
    HttpSource *source = context;
    Response *response = &source->response;

    (void)one;
    return (response->kind != BODY_UNREAD || read_headers(source, &response->refusal)) &&
                   read_body(response, bytes, size, &response->refusal)
               ? size
               : 0;
}

static bool begin_request(HttpSource *source, Error *error)
{
    source->response = (Response){.parser = {.max_bytes = HTTP_MAX_FRAME_BYTES},
                                  .deadline_ms = clock_now_ms() + source->timeout_ms};
    source->is_busy = curl_multi_add_handle(source->transfers, source->request) == CURLM_OK;
    return source->is_busy || error_set(error, "there is no memory for a request");
}

static void end_request(HttpSource *source)
{
    curl_multi_remove_handle(source->transfers, source->request);
    text_buffer_release(&source->response.snapshot);
    mjpeg_parser_release(&source->response.parser);
    source->is_busy = false;
}

static Fetch give_frame(HttpSource *source, TextBuffer *whole, TextBuffer *frame)
{
    TextBuffer older = *frame;

    *frame = *whole;
    *whole = older;
    source->response.frames_given = source->response.parser.frame_count;
    source->response.deadline_ms = clock_now_ms() + source->timeout_ms;
    return FETCH_FRAME;
}

/* Whether a request that is over was a snapshot. curl_easy_strerror() never quotes the URL. */
static bool ended_well(HttpSource *source, CURLcode result, Error *error)
{
    const Response *response = &source->response;

    if (response->refusal.message[0])
        return error_set(error, "%s", response->refusal.message);
    if (response->parser.frame_count > (response->kind == BODY_OTHER && result == CURLE_OK))
        return error_set(error, "the stream has ended");
    if (result != CURLE_OK)
        return error_set(error, "%s", curl_easy_strerror(result));
    if (response->kind == BODY_UNREAD && !read_headers(source, error))
        return false;
    return response->snapshot.length > 0 || response->parser.frame_count > 0 ||
           error_set(error, "the answer holds no picture");
}

static Fetch conclude(HttpSource *source, CURLcode result, TextBuffer *frame, Error *error)
{
    Response *response = &source->response;
    Fetch fetch = FETCH_PENDING;

    if (!ended_well(source, result, error))
        fetch = FETCH_FAILED;
    else if (response->kind == BODY_SNAPSHOT)
        fetch = give_frame(source, &response->snapshot, frame);
    else if (response->frames_given == 0)
        fetch = give_frame(source, &response->parser.frame, frame);
    end_request(source);
    return fetch;
}

Fetch http_source_fetch(HttpSource *source, TextBuffer *frame, Error *error)
{
    Response *response = &source->response;
    int count;

    if (!source->is_busy && !begin_request(source, error))
        return FETCH_FAILED;
    curl_multi_poll(source->transfers, NULL, 0, POLL_MS, NULL);
    curl_multi_perform(source->transfers, &count);

    const CURLMsg *done = curl_multi_info_read(source->transfers, &count);

    if (done)
        return conclude(source, done->data.result, frame, error);
    if (response->parser.frame_count > response->frames_given)
        return give_frame(source, &response->parser.frame, frame);
    if (clock_now_ms() < response->deadline_ms)
        return FETCH_PENDING;
    end_request(source);
    error_set(error, "no whole picture has come for %g s", source->timeout_ms / 1000.0);
    return FETCH_FAILED;
}

/* An @ beyond the host means that a / ? or # in the password has been taken for the host's end. */
static bool parse_url(HttpSource *source, const char *url, Error *error)
{
    char *host = NULL, *port = NULL;

    if (!starts_with(url, "http://") && !starts_with(url, "https://"))
        return error_set(error, "a camera's URL starts with http:// or https://");

    const char *authority = strstr(url, "://") + strlen("://");
    bool parsed = !strchr(authority + strcspn(authority, "/?#"), '@') &&
                  curl_url_set(source->url, CURLUPART_URL, url, 0) == CURLUE_OK &&
                  curl_url_get(source->url, CURLUPART_HOST, &host, 0) == CURLUE_OK &&
                  curl_url_get(source->url, CURLUPART_PORT, &port, CURLU_DEFAULT_PORT) == CURLUE_OK;

    if (parsed)
        snprintf(source->name, sizeof source->name, "%s:%s", host, port);
    curl_free(host);
    curl_free(port);
    return parsed || error_set(error, "the URL is malformed; in a password, write @ / ? # as "
                                      "%%40 %%2F %%3F %%23");
}

/* Redirects and proxies are not used: the password and the pictures go nowhere else. */
static bool configure(HttpSource *source, Error *error)
{
    CURL *request = source->request;

    return (curl_easy_setopt(request, CURLOPT_CURLU, source->url) == CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_PROXY, "") == CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_HTTPAUTH, CURLAUTH_BASIC | CURLAUTH_DIGEST) ==
                CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_NOSIGNAL, 1L) == CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_USERAGENT, "torres-robot") == CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_WRITEFUNCTION, receive) == CURLE_OK &&
            curl_easy_setopt(request, CURLOPT_WRITEDATA, source) == CURLE_OK) ||
           error_set(error, "this libcurl cannot fetch from a camera");
}

HttpSource *http_source_create(const char *url, int timeout_ms, Error *error)
{
    HttpSource *source = malloc(sizeof *source);

    if (!source || curl_global_init(CURL_GLOBAL_DEFAULT) != CURLE_OK) {
        free(source);
        error_set(error, "libcurl cannot start");
        return NULL;
    }
    *source = (HttpSource){.url = curl_url(),
                           .request = curl_easy_init(),
                           .transfers = curl_multi_init(),
                           .timeout_ms = timeout_ms};
    if (!source->url || !source->request || !source->transfers)
        error_set(error, "there is no memory for the camera");
    else if (parse_url(source, url, error) && configure(source, error))
        return source;
    http_source_destroy(source);
    return NULL;
}

void http_source_destroy(HttpSource *source)
{
    if (!source)
        return;
    if (source->is_busy)
        end_request(source);
    curl_easy_cleanup(source->request);
    curl_multi_cleanup(source->transfers);
    curl_url_cleanup(source->url);
    curl_global_cleanup();
    free(source);
}

const char *http_source_name(const HttpSource *source)
{
    return source->name;
}

bool http_source_is_busy(const HttpSource *source)
{
    return source->is_busy;
}
