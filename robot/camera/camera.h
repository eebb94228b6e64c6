/* A source of pictures: a webcam, a stream, a folder, or the simulator. */
#pragma once

#include "robot/vision/image.h"

typedef enum GrabStatus {
    GRAB_FRAME,
    GRAB_NOTHING_YET,
    GRAB_DAMAGED, /* The error says how. Later frames may be sound. */
    GRAB_LOST     /* The error says why. Keep asking: the next GRAB_FRAME means that it is back. */
} GrabStatus;

typedef struct CameraFrame {
    Image image;      /* The caller frees it. */
    int64_t taken_ms; /* On clock_now_ms(). */
} CameraFrame;

typedef struct Camera Camera;

/* Each kind of camera starts its own struct with this one. */
struct Camera {
    bool is_video; /* Frames keep coming, whether or not the scene has settled. */

    /* Gives a fresh frame of a video, or the next of a series. Waits only a moment. */
    GrabStatus (*grab)(Camera *camera, CameraFrame *frame, Error *error);
    void (*destroy)(Camera *camera);
};

/*
 * Opens an http or https URL, a folder or a V4L2 device. The name must outlive the camera, and may
 * hold a password: show only the errors, which never do. `skip_old` is folder_camera_open()'s.
 */
Camera *camera_open(const char *name, bool skip_old, Error *error);

static inline void camera_destroy(Camera *camera)
{
    if (camera)
        camera->destroy(camera);
}
