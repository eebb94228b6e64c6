/* Why a call failed, in words for a person. Libraries fill an Error; front ends print it. */
#pragma once

#include "board/base/compiler.h"

enum { ERROR_SIZE = 512 };

typedef struct Error {
    char message[ERROR_SIZE]; /* One line of printable UTF-8, whatever input it quotes. */
} Error;

/* Both return false, to end a failing function in one statement. `error` may be NULL. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts the place of a failure before its cause: "games.pgn:12" + "bad move". */
bool error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets "PATH: " followed by the system's words for errno. */
bool error_from_errno(Error *error, const char *path);
