/* A run of moves as a person types it or reads it: "1. e4 e5 2. Nf3". */
#pragma once

#include <stdio.h>

#include "board/game/game.h"

/* Plays moves in any typed notation, with or without numbers. A failure keeps the earlier ones. */
bool move_line_play(Game *game, const char *text, Error *error);

/* "12. Nf3" or "12... Nf6". Returned by value, to be used in place. */
typedef struct NumberedMove {
    char text[28];
} NumberedMove;

NumberedMove move_line_numbered(const Position *position, Move move);

/* Writes one more move of a line, with the space and the number that it needs. */
void move_line_continue(FILE *file, const Position *position, Move move, bool is_first);

/* Legal moves, numbered, on one line without its end. */
void move_line_write(FILE *file, const Position *start, const Move *moves, int count);
