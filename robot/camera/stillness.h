/* Picks from a video the frames in which the scene has come to rest. */
#pragma once

#include "robot/camera/camera.h"
#include "robot/vision/grid.h"

enum { STILL_MS = 700, STILL_REPEAT_MS = 2000, STILLNESS_SIDE = 40 };

/* Start from {0}. */
typedef struct Stillness {
    bool started;
    float levels[STILLNESS_SIDE * STILLNESS_SIDE]; /* Of the frame in which the rest began. */
    int64_t due_ms;
} Stillness;

/*
 * True once the scene has been at rest for STILL_MS, and every STILL_REPEAT_MS after that. Only the
 * board and a square around it count, or the whole picture if `grid` is NULL.
 */
bool stillness_accepts(Stillness *stillness, const Shot *shot, const Grid *grid);
