/* Streams the games of a PGN file, in the forms that sites and programs write: docs/study.md. */
#pragma once

#include "board/pgn/pgn.h"

typedef struct PgnReader PgnReader;

typedef enum PgnStatus {
    PGN_GAME,   /* pgn_reader_game() is the next game. */
    PGN_BROKEN, /* The error names the file, line and cause. That game is skipped; read on. */
    PGN_END
} PgnStatus;

/* "-" is standard input. The path must outlive the reader. */
PgnReader *pgn_reader_create(const char *path, Error *error);

/* Reads bytes that are already in memory. They and the name must outlive the reader. */
PgnReader *pgn_reader_create_from_memory(const char *name, const void *bytes, size_t size,
                                         Error *error);

void pgn_reader_destroy(PgnReader *reader);

PgnStatus pgn_reader_next(PgnReader *reader, Error *error);

/* It lasts until the next call of pgn_reader_next(). */
const PgnGame *pgn_reader_game(const PgnReader *reader);

/* The line on which the last game began. */
int64_t pgn_reader_line_number(const PgnReader *reader);

/* The first doubt that the last pgn_reader_next() had, as "FILE:LINE: CAUSE", or NULL. */
const char *pgn_reader_warning(const PgnReader *reader);

/*
 * The main line of the first game, for the caller to destroy; NULL if there is none or it is
 * broken. `result` may be NULL; it receives the recorded result, which the Game does not declare.
 */
Game *pgn_load_game(const char *path, Result *result, Error *error);
Game *pgn_parse_game(const char *text, size_t size, Result *result, Error *error);
