/* Turns games into a Polyglot book. */
#pragma once

#include <stdio.h>

#include "board/book/opening_tree.h"

/* Set the first five fields, and zero the rest. */
typedef struct BookMaker {
    int depth;           /* The plies taken from each game. */
    int min_games;       /* A move played less often is left out. */
    bool wanted[COLORS]; /* Whose moves to keep. */
    bool ignore_results; /* A move weighs 1 a game, rather than 2 a win and 1 a draw. */
    bool takes_variations;
    OpeningTree tree; /* By Polyglot's keys. */
} BookMaker;

typedef struct BookSize {
    int positions, moves;
} BookSize;

void book_maker_release(BookMaker *maker);

/*
 * Takes each line up to any null move. An unfinished game counts as drawn, and so does a variation.
 * Where variations are taken, a move marked ? or ?? is left out, though not the answers to it.
 */
bool book_maker_add_game(BookMaker *maker, const PgnGame *game, Error *error);

/* Leaves out moves of no weight. No game may be added afterwards. */
BookSize book_maker_write(BookMaker *maker, FILE *file);
