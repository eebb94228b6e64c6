/* Picks from a video the frames in which the scene has come to rest. */
#pragma once

#include "robot/camera/camera.h"
#include "robot/vision/grid.h"

enum { STILL_MS = 700, STILL_REPEAT_MS = 2000, MOTION_GRID_SIDE = 40 };

/* Start from {0}. */
typedef struct MotionDetector {
    bool started;
    float levels[MOTION_GRID_SIDE * MOTION_GRID_SIDE]; /* Of the frame in which the rest began. */
    int64_t due_ms;
} MotionDetector;

/*
 * True once the scene has been at rest for STILL_MS, and every STILL_REPEAT_MS after that. Only the
 * board and a square around it count, or the whole picture if `grid` is NULL.
 */
bool motion_detector_is_still(MotionDetector *detector, const CameraFrame *frame, const Grid *grid);
