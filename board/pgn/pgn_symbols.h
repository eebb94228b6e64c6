/* The many spellings of PGN's results, glyphs and spaces. */
#pragma once

#include "board/base/text.h"
#include "board/game/game.h"

enum { NO_GLYPH = -1 };

/* Each of these reads the start of a string, and returns the bytes it takes or 0. */

/* A space of any kind, such as a no-break space. */
int pgn_space_length(const char *text);

/* A hyphen, a dash or a minus sign. */
int pgn_dash_length(const char *text);

/* 1-0, 0-1, 1/2-1/2 and *, also as 1:0, 1 - 0, 0.5-0.5, 1/2 or with the sign for a half. */
int pgn_result_length(const char *text, Result *result);

/* A sign such as !?, +/- or the infinity sign. One that adds nothing, such as +, is NO_GLYPH. */
int pgn_sign_length(const char *text, int *glyph);

/* The glyph that letters such as TN stand for, or NO_GLYPH. */
int pgn_glyph_of_word(Word word);

/* Whether the word could be a move in some position, as a title could not. */
bool pgn_word_looks_like_move(Word word);

bool pgn_word_is_null_move(Word word);

/* A word such as "resigns", which people write among the moves without braces. */
bool pgn_word_is_remark(Word word);
