/* Adds games to a PGN file. What the file held before always stays. */
#pragma once

#include "board/pgn/pgn.h"

/*
 * Whether games can be added: the file is PGN, empty or absent, and can be written. Ask before
 * the first game is played. It changes nothing.
 */
bool pgn_file_check(const char *path, Error *error);

/*
 * Adds the whole game or, as on a full disk, nothing. "-" is standard output.
 *
 * `saved` may be NULL. A game that is saved again and again as it goes on passes the same buffer
 * each time, starting from {0}. It keeps the text last written, and while the file still ends with
 * that text, the newer state takes its place.
 */
bool pgn_file_append(const char *path, const PgnGame *pgn, TextBuffer *saved, Error *error);

/* The same for a Game, with `tags` as for pgn_from_game(). */
bool pgn_file_append_game(const char *path, const Game *game, const PgnTag *tags, TextBuffer *saved,
                          Error *error);
