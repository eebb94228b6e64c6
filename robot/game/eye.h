/* A camera and a watcher together: it finds the board, then hands on each still frame of it. */
#pragma once

#include "robot/camera/stillness.h"
#include "robot/vision/watcher.h"

typedef enum Glance {
    GLANCE_NOTHING,
    GLANCE_BOARD,   /* The watcher has looked at a new still frame. */
    GLANCE_TROUBLE, /* The error says why this frame was of no use. */
    GLANCE_LOST     /* The error says what became of the camera. */
} Glance;

/* Start from {.camera, .hints, .timeout_ms}; the eye then owns the camera and the hints' image. */
typedef struct Eye {
    Camera *camera;
    BoardHints hints;
    int64_t timeout_ms; /* A camera that gives nothing for so long is lost; 0 for never. */

    Watcher *watcher; /* NULL until the board has been found, showing the position. */
    Grid home;        /* Where the board was then, which is where the arm expects it. */
    Stillness stillness;
    int64_t waiting_since_ms; /* 0 unless the camera had nothing when last asked. */
} Eye;

/* `position` is what the board should show if it has yet to be found. */
Glance eye_glance(Eye *eye, const Position *position, Error *error);

/* Whether the board has slid so far that the arm would miss its pieces. */
bool eye_sees_board_moved(const Eye *eye);

void eye_release(Eye *eye);
