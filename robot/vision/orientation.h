/* Which corner is a1. The pieces say, since people often set a board the wrong way round. */
#pragma once

#include "board/position.h"
#include "robot/vision/background.h"

/* Turns the grid until the picture agrees with the position. False, and no turn, if it never does.
 */
bool orientation_choose(Grid *grid, const Image *image, const Position *position);

/*
 * For an unknown position: turns rank 1 to the side on which the lighter pieces gather, and returns
 * true. If they show no side, a1 becomes the dark corner nearest the bottom left.
 */
bool orientation_guess(Grid *grid, const Image *image);
