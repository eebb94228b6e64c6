/* A source of pictures: a webcam, a folder, or the simulator. */
#pragma once

#include "robot/vision/image.h"

typedef enum Grab {
    GRAB_FRAME,
    GRAB_NOTHING_YET,
    GRAB_DAMAGED, /* The error says how. Later frames may be sound. */
    GRAB_LOST     /* The error says why. Asking again tries to get the camera back. */
} Grab;

typedef struct CameraFrame {
    Image image; /* The caller frees it. */
    int64_t taken_ms;
} CameraFrame;

typedef struct Camera Camera;

/* Each kind of camera starts its own struct with this one. */
struct Camera {
    bool is_video; /* Frames keep coming, whether or not the scene has settled. */

    /* Gives a fresh frame of a video, or the next of a series. Waits only a moment. */
    Grab (*grab)(Camera *camera, CameraFrame *frame, Error *error);
    void (*destroy)(Camera *camera);
};

static inline void camera_destroy(Camera *camera)
{
    if (camera)
        camera->destroy(camera);
}
