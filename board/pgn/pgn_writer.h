/*
 * Writes PGN in the standard's export format, with text byte for byte: the seven roster tags, the
 * others in ASCII order, lines of at most 79 bytes, and a blank line after the game. Any text is
 * safe in a tag's value or a comment. The Result tag always comes from the game, and the FEN, SetUp
 * and Variant tags are supplied where they are needed.
 */
#pragma once

#include <stdio.h>

#include "board/pgn/pgn.h"

/* Adds the game to `out`. Fails if the game has a `failure`, or for lack of memory. */
bool pgn_format(TextBuffer *out, const PgnGame *pgn, Error *error);

/* Write errors are left in the stream, for new_file_commit() or ferror() to find. */
bool pgn_write(FILE *file, const PgnGame *pgn, Error *error);

/* The same for a Game, with `tags` like (PgnTag[]){{"White", name}, {0}}, or NULL. */
bool pgn_write_game(FILE *file, const Game *game, const PgnTag *tags, Error *error);

/* A string for the caller to free(), or NULL. */
char *pgn_format_game(const Game *game, const PgnTag *tags, Error *error);

/* The standard value of the Termination tag, such as "time forfeit". */
const char *pgn_termination(Ending ending);
