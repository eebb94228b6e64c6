/* Follows a board that is known already, through small shakes and outright bumps. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/x_corners.h"

/*
 * An inner corner, remembered where it was first seen and not where it ought to be. A bent board
 * or lens then shifts every frame alike, whichever corners the pieces happen to hide.
 */
typedef struct Landmark {
    bool known;
    Vec2 on_board;
    Vec2 tilt;
} Landmark;

typedef struct Tracker {
    Grid grid;
    Landmark landmarks[SQUARES]; /* At each square's corner toward a1. */
} Tracker;

/* Starts from a grid that fits this picture. Both calls fail only for lack of memory. */
bool tracker_init(Tracker *tracker, const Grid *grid, const Image *image, Error *error);

/* Moves the grid to where the board now is, or leaves it if the board cannot be seen. */
bool tracker_follow(Tracker *tracker, const Image *image, Error *error);
