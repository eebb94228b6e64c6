/* Finds a board of a given size in a picture, with or without pieces on it. */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"

/* Which corner is a1 is left open: see orientation.h. The error says what was seen instead. */
bool board_finder_locate(Grid *out, const Image *image, const Geometry *geometry, Error *error);
