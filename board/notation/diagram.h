/* A board as one <svg> element that needs no font, script or style, and fills its container. */
#pragma once

#include <stdio.h>

#include "board/position.h"

enum { MAX_DIAGRAM_ARROWS = 8 };

typedef enum ArrowColor { ARROW_GREEN, ARROW_RED, ARROW_BLUE } ArrowColor;

typedef struct Arrow {
    Square from, to;
    ArrowColor color;
} Arrow;

typedef struct Diagram {
    int files, ranks; /* 1 to 8 of each. */
    /* By Square, as in a FEN. Other letters are drawn as letters, and anything else is empty. */
    char letters[SQUARES];
    bool flipped;   /* Black at the bottom. */
    Bitboard marks; /* Highlighted squares. */
    Arrow arrows[MAX_DIAGRAM_ARROWS];
    int arrow_count;
    const char *label; /* For screen readers; may be NULL. */
} Diagram;

Diagram diagram_of(const Position *position);

/* Castling points to where the king lands. NO_MOVE, and arrows beyond the limit, are left out. */
void diagram_add_move(Diagram *diagram, Move move, ArrowColor color);

void diagram_write_svg(FILE *file, const Diagram *diagram);
