/* The person across the board, whose moves come from the camera or the keyboard. */
#pragma once

#include "robot/game/session.h"

typedef struct PersonPlayer {
    Player player;
    RobotSession *session;
    bool typed;     /* The last move was typed, so the board may not show it yet. */
    bool corrected; /* Nor may it show the take-back before that move. */
} PersonPlayer;

/* It never fails: on trouble it leaves, and the session holds the reason. */
void person_player_init(PersonPlayer *person, RobotSession *session);
