/* The person across the board, whose moves come from the camera or the keyboard. */
#pragma once

#include "robot/game/sitting.h"

typedef struct PersonPlayer {
    Player player;
    Sitting *sitting;
    bool typed; /* The last move was typed, so the board may not show it yet. */
} PersonPlayer;

/* It never fails: on trouble it leaves, and the sitting holds the reason. */
void person_player_init(PersonPlayer *person, Sitting *sitting);
