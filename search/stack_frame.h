/* One ply of the line being searched. Frames lie in an array, so frame[-1] is the parent. */
#pragma once

#include "board/position.h"
#include "eval/score.h"
#include "search/threats.h"

/* A statistic for each piece that moves and the square that it moves to. */
typedef int16_t PieceToTable[PIECES][SQUARES];

enum { FRAMES_BEFORE_ROOT = 4 }; /* Blank ones, so that looking back needs no test. */

typedef struct StackFrame {
    Position position;
    int ply;
    int plies_since_null; /* No repetition reaches further back. */
    Threats threats;      /* Not known in quiescence, unless in check. */
    Score eval;           /* Static and corrected; NO_SCORE in check. */
    Move killer;
    int cutoffs; /* At this ply, since the grandparent was entered. */

    /* The move being searched from here, or NO_MOVE for a pass. */
    Move move;
    Piece moved;
    bool move_is_quiet;
    int move_count; /* Its place in the order; 0 outside the main move loop. */
    int reduction;
    PieceToTable *continuation; /* How later moves fared after it. */

    int pv_length;
    Move pv[MAX_PLY];
} StackFrame;
