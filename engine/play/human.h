/* The person at the terminal, who types moves and commands. */
#pragma once

#include "engine/play/terminal.h"

/* For PlayerSettings; the context is the Terminal, which must outlive the player. */
Player *human_create(void *context, Error *error);

/* Takes commands once the game is over. Returns whether there is a game to play again. */
bool human_after_game(Terminal *terminal);
