/* Plays a session's game: read the move, think, move the arm, see that the piece arrived. */
#pragma once

#include "robot/game/session.h"

/* For the robot's Person, with the session as its context. */
bool table_game_ask(void *context, const char *request);

/*
 * Returns when the game is over or the person has left. Every move is saved before the arm makes
 * it, so whatever goes wrong, the record and the arm's own state together can carry on.
 * `arm_remembers` says that the arm was opened with its state from the game being resumed.
 */
bool table_game_play(RobotSession *session, Player *engine, bool arm_remembers, Error *error);
