/*
 * Keeps the arm from starting while Stop is pressed or a hand is over the board, and has the
 * picture watched from then until it has stopped.
 */
#pragma once

#include "robot/game/session.h"

typedef enum Clearance {
    CLEARANCE_GIVEN,        /* The arm may move, and arm_interlock_end() must follow. */
    CLEARANCE_MADE_BY_HAND, /* The board shows its move already. */
    CLEARANCE_WITHDRAWN,    /* The person has corrected their move, so this reply is gone. */
    CLEARANCE_REFUSED       /* The session is over. */
} Clearance;

/* With the arm at rest, and the game's last move still to be made from the position `before`. */
Clearance arm_interlock_begin(RobotSession *session, const Position *before);

/* Part of the way through a move, when a person has just said yes. It is given or refused. */
Clearance arm_interlock_continue(RobotSession *session);

void arm_interlock_end(RobotSession *session);
