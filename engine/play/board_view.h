/* A game's board as text for a terminal, with the players, clocks and captures beside it. */
#pragma once

#include <stdio.h>

#include "board/game/game.h"

/* {0} is plain ASCII, with White at the bottom. */
typedef struct BoardStyle {
    bool color;
    bool figurines; /* Only with colour, which tells the two sides apart. */
    bool flipped;
} BoardStyle;

/* The last move is marked by colour, or else with brackets. */
void board_view_print(FILE *out, const Game *game, BoardStyle style,
                      const char *const names[COLORS], int64_t now_ms);

typedef struct ClockText {
    char text[32];
} ClockText;

/* Like 1:05:00, 4:59 or, in the last ten seconds, 0:09.4. */
ClockText board_view_clock(int64_t remaining_ms);
