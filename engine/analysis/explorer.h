/* What is shown of an opening tree: rows in reading order, with each position opened once. */
#pragma once

#include <stdio.h>

#include "board/book/opening_names.h"
#include "board/book/opening_tree.h"

enum { MAX_EXPLORER_DEPTH = 100, MAX_EXPLORER_ROWS = 2000000 };

/* ExplorerRow 0 is the root, which has no move. A row's continuations follow it directly. */
typedef struct ExplorerRow {
    Position position; /* After the move. */
    Move move;
    int parent, level;
    ResultCounts played;  /* The games with this move from the parent's position. */
    ResultCounts reached; /* The games with this position, by any order of moves. */
    int transposes_to;    /* The earlier row that has the continuations, or NO_INDEX. */
    OpeningName name;     /* Of the last named position on the way here. */
    bool has_own_name;
} ExplorerRow;

/* Set the first five fields, and zero the rest. */
typedef struct Explorer {
    const OpeningTree *tree;
    const OpeningNames *names;
    const Game *root; /* The moves that lead to row 0. */
    int depth, min_games;

    ExplorerRow *rows;
    int count;
    size_t capacity;
    KeyMap opened;
} Explorer;

bool explorer_build(Explorer *explorer, Error *error);
void explorer_release(Explorer *explorer);

/* The position in which a row's move is played. */
static inline const Position *explorer_position_before(const Explorer *explorer,
                                                       const ExplorerRow *row)
{
    return &explorer->rows[row->parent].position;
}

/* The move that led to a row, and the position before it; NO_MOVE for a root without moves. */
Move explorer_last_move(const Explorer *explorer, const ExplorerRow *row, const Position **before);

/* Writes the moves from the start of the root's game to a row, as "1. e4 e5". */
void explorer_write_line(FILE *file, const Explorer *explorer, const ExplorerRow *row);
