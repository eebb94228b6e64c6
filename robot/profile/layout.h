/* Where the squares and the slots beside the board are, and how big the pieces are. */
#pragma once

#include "board/geometry.h"
#include "robot/math/point.h"

enum { MAX_SLOTS = 64 };

/* A square, or SQUARES plus the number of a slot. */
typedef int Spot;
enum { SPOTS = SQUARES + MAX_SLOTS, NO_SPOT = SPOTS };

typedef enum Corner { CORNER_A1, CORNER_H1, CORNER_H8, CORNER_A8, CORNERS } Corner;

typedef struct Layout {
    int files, ranks;
    Point corners[CORNERS]; /* The centres of the corner squares, on the board's surface. */

    int slot_count;
    Point slots[MAX_SLOTS];
    Piece
        spares[MAX_SLOTS]; /* What stands in each slot before a game; NO_PIECE in the graveyard. */

    double height_mm[PIECE_TYPES];
    double diameter_mm; /* Of the widest base. */
} Layout;

static inline const Geometry *layout_geometry(const Layout *layout)
{
    return geometry_of(layout->files, layout->ranks);
}

static inline bool layout_has_spot(const Layout *layout, Spot spot)
{
    if (spot < SQUARES)
        return square_file(spot) < layout->files && square_rank(spot) < layout->ranks;
    return spot < SQUARES + layout->slot_count;
}

/* Files and ranks count in squares from the centre of a1, and may be fractions or off the board. */
Point layout_board_point(const Layout *layout, double file, double rank);

/* The centre of a square or slot, on the surface. */
Point layout_point(const Layout *layout, Spot spot);

/* The shorter side of a square. */
double layout_square_mm(const Layout *layout);

/* The spot whose centre is nearest as seen from above, or NO_SPOT beyond half a square from any. */
Spot layout_spot_at(const Layout *layout, Point point);

/* "e4" or "slot 7"; slots count from 1. */
typedef struct SpotName {
    char text[20];
} SpotName;

SpotName spot_name(Spot spot);
