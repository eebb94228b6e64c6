/* A simulated camera's place, and the board and set that it looks at. Lengths are in squares. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"

/* What stays the same through a game. */
typedef struct SceneSetup {
    int width, height; /* Of the picture. */
    int files, ranks;
    float tilt, turn; /* Radians: the camera's angle from overhead, and round the board. */
    float distance;   /* From the camera to the middle of the board. */
    Vec2 slide;       /* Of the board, from where the camera is aimed. */
    Rgb squares[2];   /* Starting with a1's colour. */
    Rgb pieces[COLORS], border, table;
    Vec2 shadow;   /* Where the top of a piece one square tall casts its shadow. */
    float noise;   /* In levels of 255. */
    uint64_t seed; /* Of the wood's grain, the stains and the unevenness of the light. */
} SceneSetup;

/* One of several boards and sets, seen from any side, at up to 30 degrees from overhead. */
SceneSetup scene_setup_random(const Geometry *geometry, int width, int height, uint64_t seed);

/* Where the board truly is in the picture. */
Grid scene_setup_grid(const SceneSetup *setup);

/* Where a point above the board appears. */
typedef struct Projected {
    Vec2 at;
    float scale; /* Pixels to a square there, which also tells what is nearer. */
} Projected;

Projected scene_setup_project(const SceneSetup *setup, Vec2 on_board, float height);
