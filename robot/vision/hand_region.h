/* Finds what reaches onto the board from outside, as fingers do and no piece can. */
#pragma once

#include "board/geometry.h"
#include "robot/vision/pixel_map.h"

/*
 * `appeared` is 1 where something new shows. Returns the squares under those of its connected
 * regions that cross the board's edge and are no thinner and no smaller than a finger, not counting
 * what is 1 in `shadow`.
 */
Bitboard hand_region_squares(const PixelMap *appeared, const PixelMap *shadow,
                             const Geometry *geometry);
