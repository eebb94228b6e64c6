/* A match's game as PGN, with what is needed to play on from it. */
#pragma once

#include "board/base/file.h"
#include "board/pgn/pgn_reader.h"
#include "engine/play/match.h"

/*
 * Clears `pgn` and fills it. `round` is 0 for a casual game. `loaded` may be NULL; it is the game
 * that play went on from, whose tags and notes are kept. Moves of it that were taken back become
 * a variation.
 */
void game_file_fill(PgnGame *pgn, const Match *match, int round, const PgnGame *loaded);

/* A file that games are added to. Set the path, and zero the rest. */
typedef struct SaveFile {
    char path[PATH_SIZE];
    Game *game;      /* As it was last saved there, or loaded from there. */
    TextBuffer text; /* What was written for it. */
} SaveFile;

/* Adds the game. Only an earlier state of it, saved through this SaveFile, is replaced. */
bool game_file_save(SaveFile *file, const Match *match, const PgnGame *loaded, Error *error);

/* Makes the next game a new entry. `present` may be NULL, or a game that the file holds already. */
void save_file_reset(SaveFile *file, const Game *present);

typedef struct LoadRequest {
    const char *path;
    PgnOptions options;
    int number; /* From 1. With 0 it is the last game if that is adjourned, and else the first. */
    int games;  /* These two give the answer: how many there are, and which it was. */
    int chosen;
} LoadRequest;

/*
 * Replaces `loaded` with a game of the file, and `game` with its main line, without any result
 * that the board does not show. It takes the file's clocks if it has them, and otherwise resets
 * its own. A failure changes neither.
 */
bool game_file_load(Game **game, PgnGame *loaded, LoadRequest *request, Error *error);
