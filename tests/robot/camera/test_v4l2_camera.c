/* A plain file stands in for the device's memory, and ioctl() and poll() for its driver. */
#include <errno.h>
#include <linux/videodev2.h>
#include <poll.h>
#include <stdarg.h>
#include <stdlib.h>

#include "robot/camera/v4l2_camera.h"
#include "tests/support/support.h"

enum { WIDTH = 64, HEIGHT = 32, ROW_BYTES = 2 * WIDTH + 16, BUFFER_BYTES = 1 << 16 };

static struct {
    uint32_t format, bytes_used, flags;
    bool streaming, unplugged;
    int buffers, queued, filled;
    struct v4l2_buffer queue[4]; /* The filled ones come first. */
    int frames;                  /* Each is stamped with its number, in milliseconds. */
} driver;

/* A frame that finds no empty buffer is dropped. */
static void expose_frames(int count)
{
    for (int i = 0; i < count && driver.streaming; i++) {
        driver.frames++;
        if (driver.filled < driver.queued)
            driver.queue[driver.filled++].timestamp.tv_usec = 1000L * driver.frames;
    }
}

int poll(struct pollfd *fds, nfds_t nfds, int timeout)
{
    ck_assert(fds && nfds == 1 && timeout > 0);
    expose_frames(1);
    return 1;
}

static int refuse(int reason)
{
    errno = reason;
    return -1;
}

int ioctl(int descriptor, unsigned long code, ...)
{
    va_list arguments;

    va_start(arguments, code);
    void *argument = va_arg(arguments, void *);
    struct v4l2_buffer *buffer = argument;
    va_end(arguments);

    if (descriptor < 0 || driver.unplugged)
        return refuse(ENODEV);
    switch (code) {
    case VIDIOC_QUERYCAP:
        ((struct v4l2_capability *)argument)->capabilities =
            V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
        return 0;
    case VIDIOC_S_FMT:
        ((struct v4l2_format *)argument)->fmt.pix =
            (struct v4l2_pix_format){.width = WIDTH,
                                     .height = HEIGHT,
                                     .pixelformat = driver.format,
                                     .bytesperline = ROW_BYTES};
        return 0;
    case VIDIOC_REQBUFS:
        ((struct v4l2_requestbuffers *)argument)->count = driver.buffers;
        driver.queued = driver.filled = 0;
        driver.streaming = false;
        return 0;
    case VIDIOC_QUERYBUF:
        buffer->length = BUFFER_BYTES;
        return 0;
    case VIDIOC_QBUF:
        for (int i = 0; i < driver.queued; i++)
            ck_assert_uint_ne(driver.queue[i].index, buffer->index);
        driver.queue[driver.queued++] = *buffer;
        return 0;
    case VIDIOC_STREAMON:
        driver.streaming = true;
        return 0;
    case VIDIOC_DQBUF:
        if (!driver.filled)
            return refuse(EAGAIN);
        *buffer = driver.queue[0];
        driver.filled--;
        memmove(driver.queue, driver.queue + 1, --driver.queued * sizeof *buffer);
        buffer->bytesused = driver.bytes_used;
        buffer->flags = driver.flags | V4L2_BUF_FLAG_TIMESTAMP_MONOTONIC;
        return 0;
    default:
        return refuse(ENOTTY);
    }
}

/* The device always shows pure red. */
static Path red_device(uint32_t format)
{
    static uint8_t memory[BUFFER_BYTES];
    size_t size = ROW_BYTES * HEIGHT;

    for (size_t i = 0; i < size; i++)
        memory[i] = (uint8_t[]){81, 90, 81, 240}[i % 4];
    if (format == V4L2_PIX_FMT_MJPEG) {
        Path path = scratch_path("red.jpg");
        Image red;

        ck_assert(image_allocate(&red, WIDTH, HEIGHT, NULL));
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            red.pixels[i].red = 255;
        ck_assert(image_save(&red, path.text, NULL));

        uint8_t *bytes = file_read_all(path.text, BUFFER_BYTES, &size, NULL);

        memcpy(memory, bytes, size);
        free(bytes);
        image_free(&red);
    }
    memset(&driver, 0, sizeof driver);
    driver.format = format;
    driver.buffers = 1;
    driver.bytes_used = size;
    return scratch_file("video0", memory, sizeof memory);
}

static void assert_sees_red(Camera *camera)
{
    CameraFrame out;

    ck_assert_int_eq(camera->grab(camera, &out, NULL), GRAB_FRAME);
    ck_assert_int_eq(out.image.width, WIDTH);

    Rgb last = *image_at(&out.image, WIDTH - 1, HEIGHT - 1);

    ck_assert(last.red >= 252 && last.green <= 3 && last.blue <= 3);
    image_free(&out.image);
}

START_TEST(both_formats_survive_bad_frames_and_unplugging)
{
    const uint32_t formats[] = {V4L2_PIX_FMT_YUYV, V4L2_PIX_FMT_MJPEG};

    for (int i = 0; i < LENGTH(formats); i++) {
        Path device = red_device(formats[i]);
        Camera *camera = v4l2_camera_open(device.text, NULL);
        CameraFrame out;
        Error error;

        ck_assert_ptr_nonnull(camera);
        assert_sees_red(camera);
        driver.bytes_used -= 100;
        ck_assert_int_eq(camera->grab(camera, &out, &error), GRAB_DAMAGED);
        assert_contains(error.message, "cut short");
        driver.bytes_used += 100;
        driver.flags = V4L2_BUF_FLAG_ERROR;
        ck_assert_int_eq(camera->grab(camera, &out, &error), GRAB_DAMAGED);
        driver.flags = 0;
        driver.unplugged = true;
        ck_assert_int_eq(camera->grab(camera, &out, &error), GRAB_LOST);
        assert_contains(error.message, "video0: No such device");
        ck_assert_int_eq(camera->grab(camera, &out, &error), GRAB_LOST);
        driver.unplugged = false;
        assert_sees_red(camera);
        camera_destroy(camera);
    }
}
END_TEST

START_TEST(the_newest_frame_is_given_with_its_own_time)
{
    Path device = red_device(V4L2_PIX_FMT_YUYV);

    driver.buffers = LENGTH(driver.queue);

    Camera *camera = v4l2_camera_open(device.text, NULL);

    for (int backlog = 0; backlog < 10; backlog++) {
        CameraFrame out;

        expose_frames(backlog);
        ck_assert_int_eq(camera->grab(camera, &out, NULL), GRAB_FRAME);
        ck_assert_int_eq(out.taken_ms, driver.frames);
        ck_assert_int_eq(driver.queued, driver.buffers);
        image_free(&out.image);
    }
    camera_destroy(camera);
}
END_TEST

START_TEST(another_format_is_refused)
{
    Path device = red_device(V4L2_PIX_FMT_NV12);
    Error error;

    ck_assert_ptr_null(v4l2_camera_open(device.text, &error));
    assert_contains(error.message, "neither YUYV nor MJPEG");
}
END_TEST

TEST_MAIN(both_formats_survive_bad_frames_and_unplugging,
          the_newest_frame_is_given_with_its_own_time, another_format_is_refused)
