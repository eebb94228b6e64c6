/* The simulator's own view of its table. It runs faster than real time. */
#pragma once

#include "robot/camera/camera.h"
#include "robot/sim/table.h"

/* The seed picks the board, the set, the light and the camera's place. The table must outlive it.
 */
Camera *sim_camera_open(const SimTable *table, uint64_t seed, Error *error);

/* Holds a hand over a square, or takes it away with NO_SQUARE. Only for a camera opened above. */
void sim_camera_show_hand(Camera *camera, Square square);
