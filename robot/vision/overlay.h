/* Draws what the robot made of a frame onto it, for a person to check. */
#pragma once

#include "robot/vision/move_reading.h"

/* The lines between the squares, and the names of the corner squares. */
void overlay_grid(Image *image, const Grid *grid);

/* An arrow for each candidate, a cross on each stray square, and a caption. */
void overlay_reading(Image *image, const Grid *grid, const MoveReading *reading,
                     const char *caption);
