/* Which corner is a1. The pieces say, since people often set a board the wrong way round. */
#pragma once

#include "board/position.h"
#include "robot/vision/background.h"

/*
 * Turns the grid until the picture agrees best with the position, and returns true. If it shows
 * no such pieces, a1 becomes the dark corner nearest the bottom left.
 */
bool orientation_choose(Grid *grid, const Image *image, const Position *position);
