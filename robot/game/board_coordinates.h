/* From the arm's frame to the camera's board coordinates. */
#pragma once

#include "robot/profile/layout.h"
#include "robot/vision/homography.h"

/* As seen from above, in squares from the outer corner of a1. */
Vec2 board_coordinates(const Layout *layout, Point point);
