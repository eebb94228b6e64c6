/* What is shown of an opening tree: rows in reading order, with each position opened once. */
#pragma once

#include <stdio.h>

#include "board/book/opening_names.h"
#include "board/book/opening_tree.h"

enum { MAX_OUTLINE_DEPTH = 100, MAX_OUTLINE_ROWS = 2000000 };

/* Row 0 is the root, which has no move. A row's continuations follow it directly. */
typedef struct Row {
    Position position; /* After the move. */
    Move move;
    int parent, level;
    Tally played;      /* The games with this move from the parent's position. */
    Tally reached;     /* The games with this position, by any order of moves. */
    int transposes_to; /* The earlier row that has the continuations, or NO_INDEX. */
    OpeningName name;  /* Of the last named position on the way here. */
    bool has_own_name;
} Row;

/* Set the first five fields, and zero the rest. */
typedef struct Outline {
    const OpeningTree *tree;
    const OpeningNames *names;
    const Game *root; /* The moves that lead to row 0. */
    int depth, min_games;

    Row *rows;
    int count;
    size_t capacity;
    KeyMap opened;
} Outline;

bool outline_build(Outline *outline, Error *error);
void outline_release(Outline *outline);

/* The position in which a row's move is played. */
static inline const Position *outline_position_before(const Outline *outline, const Row *row)
{
    return &outline->rows[row->parent].position;
}

/* The move that led to a row, and the position before it; NO_MOVE for a root without moves. */
Move outline_last_move(const Outline *outline, const Row *row, const Position **before);

/* Writes the moves from the start of the root's game to a row, as "1. e4 e5". */
void outline_write_line(FILE *file, const Outline *outline, const Row *row);
