/* A regular pattern of crossings, grown outward from one square past missing and false ones. */
#pragma once

#include "robot/vision/x_corners.h"

enum { LATTICE_REACH = 8 }; /* Nodes are numbered from -LATTICE_REACH to LATTICE_REACH. */

typedef struct Lattice {
    Homography to_picture; /* From node numbers; y is anticlockwise from x, as on a board. */
    int count;
    PointPair nodes[MAX_POINT_PAIRS];
} Lattice;

/* False unless the seed is a corner of a square whose other corners are crossings too. */
bool lattice_grow(Lattice *out, const XCorner *seed, const XCorners *crossings,
                  const GreyImage *grey);

/* The shorter side, in pixels, of the square that a map puts at a point. */
float square_side_at(const Homography *to_picture, Vec2 point);
