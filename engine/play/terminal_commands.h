/* What a person may type at the terminal besides a move: hint, undo, save and the rest. */
#pragma once

#include "engine/play/terminal.h"

/*
 * Carries out the line if it starts with a command, and says whether it did. The action is then
 * what ends the person's turn, or ACTION_MOVE if it is still theirs.
 */
bool terminal_run_command(Terminal *terminal, const char *line, Action *action);
