/*
 * Catches up with a recorded game, in which nobody can be asked: a move that one frame left in
 * doubt counts once a later frame clearly shows both it and what followed.
 */
#pragma once

#include "robot/vision/move_reading.h"

enum { MAX_PENDING_MOVES = 6 };

typedef struct MoveLine {
    int count;
    Move moves[MAX_PENDING_MOVES];
} MoveLine;

/* Start from {0}. */
typedef struct PendingMoves {
    MoveLine guesses; /* The first candidates of the doubtful frames since the last sure move. */
    bool gap;         /* Since then, a frame may have hidden a move altogether. */
} PendingMoves;

/*
 * Like reading_of(). With VERDICT_MOVE, `earlier` holds the moves to play before that one. Two
 * moves at once are never read unless a doubtful frame came between them.
 */
MoveReading pending_moves_read(PendingMoves *pending, const Evidence *evidence,
                               const Position *position, MoveLine *earlier);
