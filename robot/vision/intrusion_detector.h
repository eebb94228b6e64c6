/*
 * Notices something that enters the picture while the arm is in it too. It subtracts the
 * background, and follows the arm from frame to frame as the connected regions of change that began
 * on the arm's side. Any other large region is an intruder, and so is a part of the arm that comes
 * in over the rim in a colour that the arm has not shown. Nothing is known of the arm beforehand.
 */
#pragma once

#include "robot/vision/grid.h"
#include "robot/vision/image.h"

/* The picture is reduced to cells that lie on the board, and on a margin of squares around it. */
enum {
    INTRUSION_MARGIN = 3,
    INTRUSION_CELLS_PER_SQUARE = 3,
    INTRUSION_SIDE = (FILES + 2 * INTRUSION_MARGIN) * INTRUSION_CELLS_PER_SQUARE,
    INTRUSION_CELLS = INTRUSION_SIDE * INTRUSION_SIDE,
    INTRUSION_SAMPLES = 9 /* Pixels that are read of each cell. */
};

/* One bit for each cell. */
typedef struct CellMask {
    uint64_t rows[INTRUSION_SIDE];
} CellMask;

typedef struct CellColors {
    float of[INTRUSION_CELLS][3];
} CellColors;

typedef struct IntrusionDetector {
    int width, height; /* Every picture must be of this size. */
    int pixels[INTRUSION_CELLS][INTRUSION_SAMPLES];
    CellMask visible, rim;
    CellMask arm_half, behind_board; /* Where the arm may appear at first, and at any time. */
    CellColors background;
    CellMask arm;      /* Where it was last seen; empty until then. */
    CellMask arm_hues; /* No cells, but the bins of chromaticity that it has shown on its side. */
    int16_t hues_seen[INTRUSION_CELLS]; /* Its last bin in each cell; 0 for none. */
} IntrusionDetector;

/* The picture shows the arm at rest and no intruder. `arm_home` is in board coordinates. */
void intrusion_detector_init(IntrusionDetector *detector, const Image *image, const Grid *grid,
                             Vec2 arm_home);

/* Takes a new background, for when the arm has stopped on its way and a person vouches for it. */
void intrusion_detector_rebase(IntrusionDetector *detector, const Image *image);

/* For each frame while the arm moves. True if there is an intruder. */
bool intrusion_detector_track(IntrusionDetector *detector, const Image *image);

/* For a frame in which the arm holds still. Here an intruder counts even if it touches the arm. */
bool intrusion_detector_inspect(const IntrusionDetector *detector, const Image *image);
