/* Watches the picture while the arm moves, and halts it if something else enters. */
#pragma once

#include "board/base/thread.h"
#include "robot/control/robot.h"
#include "robot/game/board_camera.h"
#include "robot/vision/intrusion_detector.h"

/* Fill in the first part, and zero the rest. */
typedef struct HandWatch {
    Camera *camera; /* A video, which nobody else reads while the arm moves. */
    Robot *robot;
    FrameObserver observer;
    bool is_stepped; /* A simulator calls hand_watch_poll() by its own clock, in place of a thread.
                      */

    IntrusionDetector detector;
    bool is_prepared; /* For the present move. */
    atomic_bool is_running;
    pthread_t thread;
    int64_t seen_ms;

    /* Read these only while it is not running. */
    bool has_halted;
    Error cause;
    int64_t frames;
} HandWatch;

/*
 * Before each move, with the arm at rest and nothing in the way. The
 * grid is of a picture that is `grid_width` wide and shows the same view. Fails if the camera gives
 * no picture.
 */
bool hand_watch_prepare(HandWatch *watch, const Grid *grid, int grid_width, Error *error);

/* With the arm holding still part of the way through its move: whether nothing else is in view. */
bool hand_watch_is_clear(HandWatch *watch);

/* A person says that what is in view now is not in the way. */
void hand_watch_accept_view(HandWatch *watch);

/* A prepared watch runs around each stretch of motion. Stopping tells whether it was running. */
bool hand_watch_start(HandWatch *watch, Error *error);
bool hand_watch_stop(HandWatch *watch);

/* Looks at one frame, if it is running. A camera that fails halts the arm too. */
void hand_watch_poll(HandWatch *watch);
