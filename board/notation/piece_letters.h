/* The letters that other languages give the pieces. */
#pragma once

#include "board/base/error.h"
#include "board/base/text.h"

#define PIECE_LANGUAGES "en, de, es, fr, it, nl, pt, sv, da, no, fi, pl, cs or hu"

typedef struct PieceLetters {
    const char *language; /* As in ISO 639-1. */
    const char *letters;  /* For king, queen, rook, bishop and knight. */
} PieceLetters;

/* NULL for a language that is not known. */
const PieceLetters *piece_letters_find(const char *language, Error *error);

/* Every known language in turn, from index 0, and then NULL. */
const PieceLetters *piece_letters_at(int index);

typedef struct EnglishMove {
    char text[32];
} EnglishMove;

/* An English piece letter that the language lacks becomes one that is no piece. */
EnglishMove piece_letters_translate(const PieceLetters *letters, Word move);
