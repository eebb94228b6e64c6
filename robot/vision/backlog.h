/*
 * Catches up with a recorded game, in which nobody can be asked: a move that one frame left in
 * doubt counts once a later frame clearly shows both it and what followed.
 */
#pragma once

#include "robot/vision/reading.h"

enum { MAX_BACKLOG = 6 };

typedef struct MoveLine {
    int count;
    Move moves[MAX_BACKLOG];
} MoveLine;

/* Start from {0}. */
typedef struct Backlog {
    MoveLine guesses; /* The first candidates of the doubtful frames since the last sure move. */
    bool gap;         /* Since then, a frame may have hidden a move altogether. */
} Backlog;

/*
 * Like reading_of(). With VERDICT_MOVE, `earlier` holds the moves to play before that one. Two
 * moves at once are never read unless a doubtful frame came between them.
 */
Reading backlog_read(Backlog *backlog, const Evidence *evidence, const Position *position,
                     MoveLine *earlier);
