/* A thread on the loopback address plays the camera. A frame's width is its number. */
#include <arpa/inet.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

#include "board/base/clock.h"
#include "board/base/thread.h"
#include "robot/camera/http_camera.h"
#include "tests/support/support.h"

#define OK "HTTP/1.0 200 OK\r\nContent-Type: "
#define STREAM OK "multipart/x-mixed-replace; boundary=b\r\n\r\n"
#define SNAPSHOT OK "image/jpeg\r\n\r\n"

enum { PATIENT_MS = 60000 };

typedef enum Behaviour { STREAMS, STALLS, HANGS_UP, SENDS_ONE, SENDS_NONE, NEVER_ENDS } Behaviour;

typedef struct Server {
    const char *head;
    _Atomic Behaviour behaviour;
    atomic_int width, sent_width, requests;
    atomic_bool closing;
    int listener;
    pthread_t thread;
    char url[100];
} Server;

static bool send_text(int client, const char *bytes, size_t size)
{
    return send(client, bytes, size, MSG_NOSIGNAL) == (ssize_t)size;
}

static bool send_frame(Server *server, int client)
{
    TextBuffer jpeg = {0};
    Image image;

    image_allocate(&image, server->width, IMAGE_MIN_SIDE, NULL);
    image_encode_jpeg(&jpeg, &image, 50, NULL);

    bool sent = send_text(client, jpeg.text, jpeg.length);

    server->sent_width = image.width;
    image_free(&image);
    text_buffer_release(&jpeg);
    return sent;
}

static void answer(Server *server, int client)
{
    static const char filler[1 << 16] = "\xFF\xD8";
    char request[1000] = "";

    if (recv(client, request, sizeof request - 1, 0) <= 0 || server->behaviour == HANGS_UP)
        return;

    /* That is me:secret. */
    const char *head = strstr(request, "Basic bWU6c2VjcmV0")
                           ? server->head
                           : "HTTP/1.0 401 No\r\nWWW-Authenticate: Basic realm=\"x\"\r\n\r\n";

    if (!send_text(client, head, strlen(head)) || head != server->head)
        return;
    server->requests++;
    if (server->behaviour == SENDS_ONE)
        send_frame(server, client);
    while (server->behaviour == NEVER_ENDS && send_text(client, filler, sizeof filler))
        continue;
    while (!server->closing &&
           (server->behaviour == STALLS
                ? send_text(client, " ", 1)
                : server->behaviour == STREAMS && send_text(client, "\r\n--b\r\n\r\n", 9) &&
                      send_frame(server, client)))
        clock_sleep_ms(5);
}

static void *serve(void *argument)
{
    Server *server = argument;

    for (int client; (client = accept(server->listener, NULL, NULL)) >= 0; close(client))
        answer(server, client);
    return NULL;
}

static void server_start(Server *server, const char *head, Behaviour behaviour)
{
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;

    *server = (Server){.head = head,
                       .behaviour = behaviour,
                       .width = IMAGE_MIN_SIDE,
                       .listener = socket(AF_INET, SOCK_STREAM, 0)};
    ck_assert(bind(server->listener, (struct sockaddr *)&address, size) == 0 &&
              listen(server->listener, 4) == 0 &&
              getsockname(server->listener, (struct sockaddr *)&address, &size) == 0);
    snprintf(server->url, sizeof server->url, "http://me:secret@127.0.0.1:%d/secret?pwd=secret",
             ntohs(address.sin_port));
    ck_assert(thread_start(&server->thread, serve, server));
}

static void server_stop(Server *server)
{
    server->closing = true;
    shutdown(server->listener, SHUT_RDWR);
    pthread_join(server->thread, NULL);
    close(server->listener);
}

/* The next frame's width. */
static int await_frame(Camera *camera)
{
    CameraFrame frame;
    GrabStatus grab;

    while ((grab = camera->grab(camera, &frame, NULL)) != GRAB_FRAME)
        ck_assert_int_ne(grab, GRAB_DAMAGED);

    int width = frame.image.width;

    image_free(&frame.image);
    return width;
}

static Error await_loss(Camera *camera)
{
    CameraFrame frame;
    Error error;

    for (GrabStatus grab; (grab = camera->grab(camera, &frame, &error)) != GRAB_LOST;) {
        if (grab == GRAB_FRAME)
            image_free(&frame.image);
    }
    ck_assert_ptr_null(strstr(error.message, "secret"));
    return error;
}

static void assert_refused(const char *name, const char *reason)
{
    Error error;

    ck_assert_ptr_null(strstr(name, "://") ? http_camera_open(name, PATIENT_MS, &error)
                                           : camera_open(name, false, &error));
    assert_contains(error.message, reason);
    ck_assert_ptr_null(strstr(error.message, "secret"));
}

/* Once the second request has come, all that the first one brought has been read. */
START_TEST(a_backlog_is_passed_over)
{
    Server server;

    server_start(&server, STREAM, STREAMS);

    Camera *camera = http_camera_open(server.url, PATIENT_MS, NULL);

    for (int width = 40; width <= 60; width++) {
        for (server.width = width; server.sent_width != width;)
            clock_sleep_ms(1);
    }
    for (server.behaviour = SENDS_NONE; server.requests < 2;)
        clock_sleep_ms(1);
    server.behaviour = STREAMS;
    ck_assert_int_eq(await_frame(camera), 60);
    camera_destroy(camera);
    server_stop(&server);
}
END_TEST

START_TEST(a_dropped_or_stalled_stream_is_reported_and_picked_up_again)
{
    const Behaviour faults[] = {HANGS_UP, STALLS};
    const char *reasons[] = {"the stream has ended", "no whole picture has come for 2 s"};

    for (int i = 0; i < LENGTH(faults); i++) {
        Server server;

        server_start(&server, STREAM, STREAMS);

        Camera *camera =
            http_camera_open(server.url, faults[i] == STALLS ? 2000 : PATIENT_MS, NULL);

        ck_assert_int_eq(await_frame(camera), IMAGE_MIN_SIDE);
        server.behaviour = faults[i];

        Error loss = await_loss(camera);

        assert_contains(loss.message, reasons[i]);
        server.width = 50;
        server.behaviour = STREAMS;
        ck_assert_int_eq(await_frame(camera), 50);
        camera_destroy(camera);
        server_stop(&server);
    }
}
END_TEST

START_TEST(a_snapshot_is_fetched_again_and_again)
{
    const char *heads[] = {SNAPSHOT, OK "application/octet-stream\r\n\r\n"};

    for (int i = 0; i < LENGTH(heads); i++) {
        Server server;
        CameraFrame frame;
        Error error;

        server_start(&server, heads[i], SENDS_ONE);

        Camera *camera = camera_open(server.url, false, &error);

        ck_assert_msg(camera, "%s", error.message);
        for (server.width = 40; server.width < 43;) {
            GrabStatus grab = camera->grab(camera, &frame, &error);

            ck_assert_msg(grab == GRAB_FRAME || grab == GRAB_NOTHING_YET, "%s", error.message);
            if (grab == GRAB_FRAME) {
                server.width += frame.image.width == server.width;
                image_free(&frame.image);
            }
        }
        camera_destroy(camera);
        server_stop(&server);
    }
}
END_TEST

START_TEST(what_is_no_camera_is_refused)
{
    const struct {
        const char *head;
        Behaviour behaviour;
        const char *reason;
    } cases[] = {{STREAM, NEVER_ENDS, "no JPEG frame ends within 16 MB"},
                 {SNAPSHOT, NEVER_ENDS, "larger than 16 MB"},
                 {SNAPSHOT, SENDS_NONE, "holds no picture"},
                 {OK "text/html\r\n\r\n<p>", SENDS_NONE, "a web page"},
                 {"HTTP/1.0 404 No\r\n\r\n", SENDS_ONE, "status 404"},
                 {"HTTP/1.0 302 Moved\r\nLocation: /secret\r\n\r\n", SENDS_NONE, "status 302"},
                 {"HTTP/1.0 401 No\r\n\r\n", SENDS_NONE, "user and password"}};

    for (int i = 0; i < LENGTH(cases); i++) {
        Server server;

        server_start(&server, cases[i].head, cases[i].behaviour);
        assert_refused(server.url, cases[i].reason);
        server_stop(&server);
    }
}
END_TEST

START_TEST(a_mistyped_url_is_not_repeated)
{
    assert_refused("rtsp://me:secret@127.0.0.1/", "starts with http://");
    assert_refused("me:secret@127.0.0.1/video", "starts with http://");
    assert_refused("http://me:secret/more@127.0.0.1/", "%2F");
    assert_refused("http://me:secret@127.0.0.1:99999/", "malformed");
}
END_TEST

TEST_MAIN(a_backlog_is_passed_over, a_dropped_or_stalled_stream_is_reported_and_picked_up_again,
          a_snapshot_is_fetched_again_and_again, what_is_no_camera_is_refused,
          a_mistyped_url_is_not_repeated)
