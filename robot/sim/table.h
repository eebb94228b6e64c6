/* The simulated table: where every piece truly is, whatever the planner believes. */
#pragma once

#include "board/base/random.h"
#include "board/notation/fen.h"
#include "robot/motion/kinematics.h"
#include "robot/plan/arrangement.h"
#include "robot/profile/profile.h"

enum { MAX_SIM_PIECES = SPOTS };

typedef struct SimPiece {
    Piece piece;
    Point at; /* The centre of its base. Its size is in the profile's layout. */
    bool fallen;
} SimPiece;

/* Between the robot's moves, anyone may read the pieces and change where they are. */
typedef struct SimTable {
    const Profile *profile;
    SimPiece pieces[MAX_SIM_PIECES]; /* On the board and beside it, in no order. */
    int count;
    int missed, dropped, knocked; /* Accidents so far. */
    int recovered;                /* Of those dropped: the robot noticed, and had them put back. */
    Error first_accident;
    Random random;

    Pose tool;
    bool is_closed;
    int carried;  /* The piece in the tool, or else the last that was; -1 for none. */
    bool is_held; /* Whether it still is. */
    double hang_mm, grip_tilt;
    bool has_crashed; /* Into the table, and not yet risen again. */

    int placed; /* By the tool, and how far from the centre of their spots. */
    double error_sum_mm, worst_error_mm;
} SimTable;

/* An empty table. The profile must outlive it. */
void sim_table_init(SimTable *table, const Profile *profile, uint64_t seed);

/* A person puts a piece on a spot, a little off centre, and takes away what was there. */
void sim_table_put(SimTable *table, Spot spot, Piece piece);

/* A person makes the board show a position, clears it of fallen pieces, and leaves the slots. */
void sim_table_show(SimTable *table, const Position *position);

/* A person knocks over the piece on a spot, if there is one. */
void sim_table_topple(SimTable *table, Spot spot);

/* A person sets up a position and the spares, with nothing else on the table or in the tool. */
void sim_table_set_up(SimTable *table, const Position *position);

/*
 * A person changes the spots that differ, and takes back a piece that is no longer held, wherever
 * it is now. With no `before`, the table is cleared first.
 */
void sim_table_arrange(SimTable *table, const Arrangement *before, const Arrangement *after);

/* The piece that stands there, or NO_PIECE. */
Piece sim_table_piece_on(const SimTable *table, Spot spot);

/* Whether the board shows this position, with no unnoticed accident. If not, says what differs. */
bool sim_table_matches(const SimTable *table, const Position *position, Error *error);

/* ---- The tool. Pieces are cylinders, and the fingers or magnet a cylinder along the tool. */

/* Its place a tick later. Whatever it or its load runs into is knocked over. */
void sim_table_move_tool(SimTable *table, Pose tool);

/* The moment at which the fingers meet or leave a piece. */
void sim_table_grip(SimTable *table, bool closes);

/* The board as a FEN's first field. */
FenText sim_table_placement(const SimTable *table);
