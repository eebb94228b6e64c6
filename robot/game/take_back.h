/* Taking back the person's last move and the reply: at their wish, or because it was misread. */
#pragma once

#include "robot/game/session.h"

/* In the game, its record and the arm's account of the table. The game must have two plies. */
void take_back_moves(RobotSession *session);

/* For when no camera can tell that the pieces are back. Anything but yes fails the session. */
void take_back_confirm(RobotSession *session, const char *request);

/* The position in which a misread move was made, or NULL if none can be corrected now. */
const Position *take_back_correctable(const RobotSession *session);

/* Whether the line is "correct MOVE". */
bool take_back_is_correction(const TypedLine *line);

/* Takes both moves back, and leaves the right one in the session. If not, it has said why. */
bool take_back_correct(RobotSession *session, const TypedLine *line);
