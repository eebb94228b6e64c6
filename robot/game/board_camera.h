/* A camera and a detector together: it finds the board, then hands on each still frame of it. */
#pragma once

#include "robot/camera/motion_detector.h"
#include "robot/vision/move_detector.h"

typedef enum CameraStatus {
    CAMERA_IDLE,
    CAMERA_STILL_FRAME, /* The detector has looked at a new still frame. */
    CAMERA_BAD_FRAME,   /* The error says why this frame was of no use. */
    CAMERA_LOST         /* The error says what became of the camera. */
} CameraStatus;

/* Is shown every frame, on whichever thread has grabbed it; {0} for nobody. */
typedef struct FrameObserver {
    void (*on_frame)(void *context, const Image *image);
    void *context;
} FrameObserver;

static inline void frame_observer_notify(const FrameObserver *observer, const Image *image)
{
    if (observer->on_frame)
        observer->on_frame(observer->context, image);
}

/* Start from {.camera, .hints, .timeout_ms}; the camera then owns the camera and the hints' image.
 */
typedef struct BoardCamera {
    Camera *camera;
    BoardHints hints;
    int64_t timeout_ms; /* A camera that gives nothing for so long is lost; 0 for never. */
    FrameObserver observer;
    bool is_being_aimed; /* The board is then sought afresh in every still frame. */

    MoveDetector *detector; /* NULL until the board has been found, showing the position. */
    Grid home;              /* Where the board was then, which is where the arm expects it. */
    int width;              /* Of that picture. */
    MotionDetector motion;
    bool was_still;           /* The last frame. */
    int64_t waiting_since_ms; /* 0 unless the camera had nothing when last asked. */
} BoardCamera;

/* `position` is what the board should show if it has yet to be found. */
CameraStatus board_camera_poll(BoardCamera *vision, const Position *position, Error *error);

/* Only shows the observer a frame of a video. False if none came. */
bool board_camera_preview(BoardCamera *vision);

/* Makes the next frame count as still, if nothing has moved since the last that did. */
void board_camera_hurry(BoardCamera *vision);

/* Has the board sought again, with the hints as they are by then. */
void board_camera_forget_board(BoardCamera *vision);

/* About the last still frame: whether it shows the position, with every piece standing. */
bool board_camera_confirms(const BoardCamera *vision, const Position *position);

/* If it does not: what has changed unasked, or failing that, what was to change. */
Bitboard board_camera_squares_amiss(const BoardCamera *vision, const Position *position);

/* Whether the board has slid so far that the arm would miss its pieces. */
bool board_camera_sees_shift(const BoardCamera *vision);

void board_camera_release(BoardCamera *vision);
