#include "robot/camera/v4l2_camera.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "board/base/clock.h"

enum { WANTED_WIDTH = 800, WANTED_HEIGHT = 600, BUFFERS = 4 };
enum { WAIT_MS = 100, STALE_MS = 500, SILENCE_MS = 5000 };

typedef struct Mapping {
    void *start;
    size_t size;
} Mapping;

typedef struct V4l2Camera {
    Camera camera;
    const char *device;
    int descriptor; /* -1 while the camera is lost. */
    struct v4l2_pix_format format;
    Mapping mappings[BUFFERS];
    unsigned mapped;
    int64_t asked_ms, heard_ms;
} V4l2Camera;

static uint8_t channel(int scaled)
{
    return (uint8_t)(int_clamp(scaled + 128, 0, UINT16_MAX) >> 8);
}

bool yuyv_decode(Image *image, const uint8_t *bytes, size_t size, size_t row_bytes, Error *error)
{
    size_t used_bytes = 2 * (size_t)image->width;

    if (image->width % 2 || row_bytes < used_bytes ||
        size < row_bytes * (size_t)(image->height - 1) + used_bytes)
        return error_set(error, "the picture is cut short");
    for (int y = 0; y < image->height; y++) {
        const uint8_t *row = bytes + (size_t)y * row_bytes;

        for (int x = 0; x < image->width; x++) {
            int luma = 298 * (row[2 * x] - 16);
            int u = row[x / 2 * 4 + 1] - 128;
            int v = row[x / 2 * 4 + 3] - 128;

            *image_at(image, x, y) =
                (Rgb){channel(luma + 409 * v), channel(luma - 100 * u - 208 * v),
                      channel(luma + 516 * u)};
        }
    }
    return true;
}

static bool request(const V4l2Camera *camera, unsigned long code, void *argument)
{
    while (ioctl(camera->descriptor, code, argument) != 0) {
        if (errno != EINTR)
            return false;
    }
    return true;
}

static bool check_abilities(const V4l2Camera *camera, Error *error)
{
    const uint32_t needed = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
    struct v4l2_capability about = {0};

    if (!request(camera, VIDIOC_QUERYCAP, &about))
        return error_set(error, "%s is neither a V4L2 camera nor a folder", camera->device);

    uint32_t abilities =
        about.capabilities & V4L2_CAP_DEVICE_CAPS ? about.device_caps : about.capabilities;

    return (abilities & needed) == needed ||
           error_set(error,
                     "%s does not stream video; a webcam's pictures are usually on the "
                     "lowest of its device numbers",
                     camera->device);
}

/* A driver answers with the nearest format that it has, so the answer must be checked. */
static bool choose_format(V4l2Camera *camera, Error *error)
{
    static const uint32_t formats[] = {V4L2_PIX_FMT_YUYV, V4L2_PIX_FMT_MJPEG};

    for (int i = 0; i < LENGTH(formats); i++) {
        struct v4l2_format format = {.type = V4L2_BUF_TYPE_VIDEO_CAPTURE,
                                     .fmt.pix = {.width = WANTED_WIDTH,
                                                 .height = WANTED_HEIGHT,
                                                 .pixelformat = formats[i],
                                                 .field = V4L2_FIELD_NONE}};
        bool answered = request(camera, VIDIOC_S_FMT, &format);

        if (!answered && errno != EINVAL)
            return error_from_errno(error, camera->device);
        if (answered && format.fmt.pix.pixelformat == formats[i]) {
            camera->format = format.fmt.pix;
            return image_check_size(camera->format.width, camera->format.height, error);
        }
    }
    return error_set(error, "%s offers neither YUYV nor MJPEG", camera->device);
}

static struct v4l2_buffer buffer_numbered(unsigned index)
{
    return (struct v4l2_buffer){
        .index = index, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
}

static bool start_streaming(V4l2Camera *camera)
{
    struct v4l2_requestbuffers buffers = {
        .count = BUFFERS, .type = V4L2_BUF_TYPE_VIDEO_CAPTURE, .memory = V4L2_MEMORY_MMAP};
    int type = V4L2_BUF_TYPE_VIDEO_CAPTURE;

    if (!request(camera, VIDIOC_REQBUFS, &buffers))
        return false;
    while (camera->mapped < buffers.count && camera->mapped < BUFFERS) {
        struct v4l2_buffer buffer = buffer_numbered(camera->mapped);

        if (!request(camera, VIDIOC_QUERYBUF, &buffer))
            return false;

        void *start = mmap(NULL, buffer.length, PROT_READ | PROT_WRITE, MAP_SHARED,
                           camera->descriptor, buffer.m.offset);

        if (start == MAP_FAILED)
            return false;
        camera->mappings[camera->mapped++] = (Mapping){start, buffer.length};
        if (!request(camera, VIDIOC_QBUF, &buffer))
            return false;
    }
    return request(camera, VIDIOC_STREAMON, &type);
}

/* Closing the device also stops the stream. */
static void disconnect(V4l2Camera *camera)
{
    for (; camera->mapped > 0; camera->mapped--)
        munmap(camera->mappings[camera->mapped - 1].start,
               camera->mappings[camera->mapped - 1].size);
    if (camera->descriptor >= 0)
        close(camera->descriptor);
    camera->descriptor = -1;
}

static bool connect_device(V4l2Camera *camera, Error *error)
{
    camera->descriptor = open(camera->device, O_RDWR | O_NONBLOCK | O_CLOEXEC | O_NOCTTY);
    if (camera->descriptor < 0)
        return error_from_errno(error, camera->device);
    if (check_abilities(camera, error) && choose_format(camera, error) &&
        (start_streaming(camera) || error_from_errno(error, camera->device))) {
        camera->asked_ms = camera->heard_ms = clock_now_ms();
        return true;
    }
    disconnect(camera);
    return false;
}

static bool decode_buffer(Image *out, const V4l2Camera *camera, const struct v4l2_buffer *buffer,
                          Error *error)
{
    const struct v4l2_pix_format *format = &camera->format;

    if (buffer->index >= camera->mapped || buffer->flags & V4L2_BUF_FLAG_ERROR ||
        buffer->bytesused > camera->mappings[buffer->index].size)
        return error_set(error, "a frame was damaged on its way");

    const uint8_t *bytes = camera->mappings[buffer->index].start;

    if (format->pixelformat == V4L2_PIX_FMT_MJPEG)
        return image_decode(out, bytes, buffer->bytesused, error);
    if (!image_allocate(out, (int)format->width, (int)format->height, error))
        return false;
    if (yuyv_decode(out, bytes, buffer->bytesused,
                    format->bytesperline ? format->bytesperline : 2 * format->width, error))
        return true;
    image_free(out);
    return false;
}

/*
 * The driver hands over its oldest buffer first. Keeps the newest, gives the others back, and
 * returns how many were filled. With 0, errno says why.
 */
static unsigned dequeue_newest(const V4l2Camera *camera, struct v4l2_buffer *newest)
{
    unsigned count = 0;

    for (; count < camera->mapped; count++) {
        struct v4l2_buffer buffer = buffer_numbered(0);

        if (!request(camera, VIDIOC_DQBUF, &buffer))
            break;
        if (count > 0 && !request(camera, VIDIOC_QBUF, newest))
            return 0;
        *newest = buffer;
    }
    return count;
}

/* With every buffer full the driver has been dropping frames, so even the newest may be old. */
static bool dequeue_fresh(const V4l2Camera *camera, struct v4l2_buffer *buffer, bool after_pause)
{
    unsigned waiting = dequeue_newest(camera, buffer);

    if (waiting > 0 && waiting < camera->mapped && !after_pause)
        return true;
    if (waiting > 0 ? !request(camera, VIDIOC_QBUF, buffer) : errno != EAGAIN)
        return false;
    poll(&(struct pollfd){.fd = camera->descriptor, .events = POLLIN}, 1, WAIT_MS);
    return dequeue_newest(camera, buffer) > 0;
}

/* Most drivers stamp a frame on CLOCK_MONOTONIC, which is also clock_now_ms()'s. */
static int64_t capture_time_ms(const struct v4l2_buffer *buffer, int64_t now_ms)
{
    int64_t stamp_ms = (int64_t)buffer->timestamp.tv_sec * 1000 + buffer->timestamp.tv_usec / 1000;
    bool is_monotonic =
        (buffer->flags & V4L2_BUF_FLAG_TIMESTAMP_MASK) == V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;

    return is_monotonic && stamp_ms > 0 && stamp_ms < now_ms ? stamp_ms : now_ms;
}

static GrabStatus lose(V4l2Camera *camera, Error *error)
{
    if (errno == EAGAIN)
        error_set(error, "%s has stopped sending pictures", camera->device);
    else
        error_from_errno(error, camera->device);
    disconnect(camera);
    return GRAB_LOST;
}

static GrabStatus grab_frame(Camera *base, CameraFrame *out, Error *error)
{
    V4l2Camera *camera = (V4l2Camera *)base;
    struct v4l2_buffer buffer = buffer_numbered(0);

    if (camera->descriptor < 0 && !connect_device(camera, error))
        return GRAB_LOST;

    bool after_pause = clock_now_ms() - camera->asked_ms > STALE_MS;

    if (after_pause)
        camera->heard_ms = clock_now_ms();

    bool dequeued = dequeue_fresh(camera, &buffer, after_pause);

    camera->asked_ms = clock_now_ms();
    if (!dequeued)
        return errno == EAGAIN && camera->asked_ms - camera->heard_ms < SILENCE_MS
                   ? GRAB_NOTHING_YET
                   : lose(camera, error);
    camera->heard_ms = camera->asked_ms;
    out->taken_ms = capture_time_ms(&buffer, camera->asked_ms);

    bool decoded = decode_buffer(&out->image, camera, &buffer, error) ||
                   error_prefix(error, "%s", camera->device);

    if (request(camera, VIDIOC_QBUF, &buffer))
        return decoded ? GRAB_FRAME : GRAB_DAMAGED;
    if (decoded)
        image_free(&out->image);
    return lose(camera, error);
}

static void destroy(Camera *base)
{
    disconnect((V4l2Camera *)base);
    free(base);
}

Camera *v4l2_camera_open(const char *device, Error *error)
{
    V4l2Camera *camera = malloc(sizeof *camera);

    if (!camera) {
        error_set(error, "there is no memory for the camera");
        return NULL;
    }
    *camera = (V4l2Camera){.camera = {true, grab_frame, destroy}, .device = device};
    if (connect_device(camera, error))
        return &camera->camera;
    free(camera);
    return NULL;
}
