/* The simulated table: where every piece truly is, whatever the planner believes. */
#pragma once

#include "board/base/random.h"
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
    Random random;
} SimTable;

/* An empty table. The profile must outlive it. */
void sim_table_init(SimTable *table, const Profile *profile, uint64_t seed);

/* A person puts a piece on a spot, a little off centre, and takes away what was there. */
void sim_table_put(SimTable *table, Spot spot, Piece piece);

/* A person makes a legal move, and keeps any captured piece. */
void sim_table_play(SimTable *table, const Position *position, Move move);

/* The piece that stands there, or NO_PIECE. */
Piece sim_table_piece_on(const SimTable *table, Spot spot);

/* Whether the board shows this position, with no accident so far. If not, says what differs. */
bool sim_table_matches(const SimTable *table, const Position *position, Error *error);
