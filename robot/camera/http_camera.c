#include "robot/camera/http_camera.h"

#include <stdlib.h>
#include <time.h>

#include "board/base/clock.h"
#include "board/base/thread.h"
#include "robot/camera/http_source.h"

enum {
    WAIT_MS = 100,     /* The longest that grab() waits. */
    STALE_MS = 500,    /* A frame that has waited longer is not given. */
    SNAPSHOT_MS = 100, /* The least time from one request to the next... */
    RETRY_MS = 500,    /* ...and from a failure to the next. */
    IDLE_MS = 1000     /* Snapshots cease so long after the last grab(). */
};

typedef struct HttpCamera {
    Camera camera;
    HttpSource *source; /* The thread's, but for its name. */
    pthread_t thread;
    TextBuffer decoding; /* grab()'s. */

    pthread_mutex_t lock; /* For all that follows. */
    pthread_cond_t changed;
    bool closing;
    int64_t asked_ms;
    TextBuffer newest; /* Empty once it has been taken. */
    int64_t taken_ms, arrived_ms;
    bool is_lost, loss_is_news;
    Error loss;
} HttpCamera;

/* With the lock held. May return early. */
static void wait_for_change(HttpCamera *camera, int64_t duration_ms)
{
    struct timespec until;

    clock_gettime(CLOCK_MONOTONIC, &until);

    int64_t ns = until.tv_nsec + duration_ms * 1000000;

    until.tv_sec += ns / 1000000000;
    until.tv_nsec = ns % 1000000000;
    pthread_cond_clockwait(&camera->changed, &camera->lock, CLOCK_MONOTONIC, &until);
}

static void swap_buffers(TextBuffer *a, TextBuffer *b)
{
    TextBuffer held = *a;

    *a = *b;
    *b = held;
}

static void post_frame(HttpCamera *camera, TextBuffer *frame, int64_t requested_ms)
{
    swap_buffers(&camera->newest, frame);
    camera->arrived_ms = clock_now_ms();

    /* A snapshot may show the scene as early as it was asked for. */
    camera->taken_ms = http_source_is_busy(camera->source) ? camera->arrived_ms : requested_ms;
    camera->is_lost = false;
    pthread_cond_broadcast(&camera->changed);
}

static void post_loss(HttpCamera *camera, const Error *error)
{
    error_set(&camera->loss, "%s: %s", http_source_name(camera->source), error->message);
    text_buffer_clear(&camera->newest);
    camera->loss_is_news |= !camera->is_lost;
    camera->is_lost = true;
    pthread_cond_broadcast(&camera->changed);
}

/* A stream is read even while nobody asks, or its old frames would pile up in the connection. */
static void *fetch_frames(void *argument)
{
    HttpCamera *camera = argument;
    TextBuffer frame = {0};
    int64_t requested_ms = 0, due_ms = 0;
    Error error;

    pthread_mutex_lock(&camera->lock);
    while (!camera->closing) {
        int64_t now_ms = clock_now_ms();

        if (!http_source_is_busy(camera->source)) {
            if (now_ms < due_ms || now_ms - camera->asked_ms > IDLE_MS) {
                wait_for_change(camera, now_ms < due_ms ? due_ms - now_ms : IDLE_MS);
                continue;
            }
            requested_ms = now_ms;
            due_ms = now_ms + SNAPSHOT_MS;
        }
        pthread_mutex_unlock(&camera->lock);

        Fetch fetch = http_source_fetch(camera->source, &frame, &error);

        pthread_mutex_lock(&camera->lock);
        if (fetch == FETCH_FRAME) {
            post_frame(camera, &frame, requested_ms);
        } else if (fetch == FETCH_FAILED) {
            post_loss(camera, &error);
            due_ms = clock_now_ms() + RETRY_MS;
        }
    }
    pthread_mutex_unlock(&camera->lock);
    text_buffer_release(&frame);
    return NULL;
}

/* With the lock held. */
static void await_frame(HttpCamera *camera)
{
    int64_t now_ms = clock_now_ms();

    if (now_ms - camera->arrived_ms > STALE_MS)
        text_buffer_clear(&camera->newest);
    camera->asked_ms = now_ms;
    pthread_cond_broadcast(&camera->changed);
    if (!camera->newest.length && !camera->loss_is_news)
        wait_for_change(camera, WAIT_MS);
}

static GrabStatus grab_frame(Camera *base, CameraFrame *frame, Error *error)
{
    HttpCamera *camera = (HttpCamera *)base;
    GrabStatus grab = GRAB_NOTHING_YET;

    pthread_mutex_lock(&camera->lock);
    await_frame(camera);
    if (camera->is_lost || camera->loss_is_news) {
        error_set(error, "%s", camera->loss.message);
        camera->loss_is_news = false;
        grab = GRAB_LOST;
    } else if (camera->newest.length) {
        swap_buffers(&camera->decoding, &camera->newest);
        text_buffer_clear(&camera->newest);
        frame->taken_ms = camera->taken_ms;
        grab = GRAB_FRAME;
    }
    pthread_mutex_unlock(&camera->lock);
    if (grab != GRAB_FRAME || image_decode(&frame->image, (const uint8_t *)camera->decoding.text,
                                           camera->decoding.length, error))
        return grab;
    error_prefix(error, "%s", http_source_name(camera->source));
    return GRAB_DAMAGED;
}

static void free_camera(HttpCamera *camera)
{
    http_source_destroy(camera->source);
    text_buffer_release(&camera->newest);
    text_buffer_release(&camera->decoding);
    pthread_cond_destroy(&camera->changed);
    pthread_mutex_destroy(&camera->lock);
    free(camera);
}

static void destroy(Camera *base)
{
    HttpCamera *camera = (HttpCamera *)base;

    pthread_mutex_lock(&camera->lock);
    camera->closing = true;
    pthread_cond_broadcast(&camera->changed);
    pthread_mutex_unlock(&camera->lock);
    pthread_join(camera->thread, NULL);
    free_camera(camera);
}

static bool fetch_first_frame(HttpCamera *camera, Error *error)
{
    Fetch fetch = FETCH_PENDING;

    camera->asked_ms = clock_now_ms();
    while (fetch == FETCH_PENDING)
        fetch = http_source_fetch(camera->source, &camera->decoding, error);
    if (fetch == FETCH_FAILED)
        return error_prefix(error, "%s", http_source_name(camera->source));
    post_frame(camera, &camera->decoding, camera->asked_ms);
    return true;
}

Camera *http_camera_open(const char *url, int timeout_ms, Error *error)
{
    HttpCamera *camera = malloc(sizeof *camera);

    if (!camera) {
        error_set(error, "there is no memory for the camera");
        return NULL;
    }
    *camera = (HttpCamera){.camera = {true, grab_frame, destroy},
                           .source = http_source_create(url, timeout_ms, error),
                           .lock = PTHREAD_MUTEX_INITIALIZER,
                           .changed = PTHREAD_COND_INITIALIZER};
    if (camera->source && fetch_first_frame(camera, error) &&
        (thread_start(&camera->thread, fetch_frames, camera) ||
         error_set(error, "no thread can be started for the camera")))
        return &camera->camera;
    free_camera(camera);
    return NULL;
}
