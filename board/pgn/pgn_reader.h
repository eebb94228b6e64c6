/* Streams the games of a PGN file, in the forms that sites and programs write: docs/study.md. */
#pragma once

#include "board/base/text_reader.h"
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

/* {0} is the default. */
typedef struct PgnOptions {
    const char *encoding; /* Turns the text into UTF-8; otherwise its bytes pass through. */
    const char *letters;  /* The language of the piece letters, such as "de". */
    bool needs_utf8;      /* A game is broken if a tag's value is not UTF-8. */
} PgnOptions;

/* For a table of options in board/base/command.h. */
#define PGN_OPTIONS(options)                                \
    OPTION_ENCODING(&(options)->encoding),                  \
        OPTION_TEXT("letters", "LANG", &(options)->letters, \
                    "the language of the piece letters, such as de, es, fr, it or nl")

/* pgn_reader_create() with options. An unknown encoding or language fails. */
PgnReader *pgn_reader_create_with(const char *path, PgnOptions options, Error *error);

PgnStatus pgn_reader_next(PgnReader *reader, Error *error);

/* It lasts until the next call of pgn_reader_next(). */
const PgnGame *pgn_reader_game(const PgnReader *reader);

/* The line on which the last game began. */
int64_t pgn_reader_line_number(const PgnReader *reader);

/* The doubts that the last pgn_reader_next() had, as "FILE:LINE: CAUSE", or NULL. */
const char *pgn_reader_warning(const PgnReader *reader);

/*
 * The main line of the first game, for the caller to destroy; NULL if there is none or it is
 * broken. `result` may be NULL; it receives the recorded result, which the Game does not declare.
 */
Game *pgn_load_game(const char *path, Result *result, Error *error);
Game *pgn_parse_game(const char *text, size_t size, Result *result, Error *error);
