/* Words, numbers and UTF-8 inside a string. */
#pragma once

#include "board/base/compiler.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF" /* In UTF-8. */

/* A stretch of someone else's string; it has no terminator of its own. */
typedef struct Word {
    const char *start;
    int length;
} Word;

/* Quotes the start of a word in a message: printf("'%.*s'", WORD_SHOWN(word)). */
#define WORD_SHOWN(word) int_min((word).length, 40), (word).start

static inline bool text_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline bool text_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

static inline const char *text_skip_spaces(const char *text)
{
    while (text_is_space(*text))
        text++;
    return text;
}

Word word_of(const char *text);

/* Takes the next run of non-spaces and moves the cursor past it. Its length is 0 at the end. */
Word word_next(const char **cursor);

bool word_is(Word word, const char *text);
bool word_is_any_case(Word word, const char *text);

/* Accepts a whole decimal number from `low` to `high`, and nothing after it. */
bool word_to_integer(Word word, int64_t low, int64_t high, int64_t *out);

/* Accepts a finite decimal number, and nothing after it. */
bool text_to_real(const char *text, double *out);

/* Cuts spaces off both ends, in place, and returns the new start. */
char *text_trim(char *text);

/* Undoes a word processor or a web page, in place: no-break spaces, dashes and curly quotes. */
void text_make_plain(char *text);

/* The bytes in the UTF-8 character at the start of a string, or 0 if it is malformed. */
int text_utf8_length(const char *text);

bool text_is_utf8(const char *text);

/*
 * The bytes of the control character that starts the string, or 0. Those from U+0080 to U+009F
 * count only if `is_utf8`, as the same bytes are letters in other encodings.
 */
static inline int text_control_length(const char *text, bool is_utf8)
{
    const unsigned char *at = (const unsigned char *)text;

    if (at[0] == 0xC2)
        return is_utf8 && at[1] >= 0x80 && at[1] < 0xA0 ? 2 : 0;
    return at[0] < ' ' || at[0] == 0x7F;
}

/* Turns control characters into spaces, and leaves all other bytes alone. */
void text_blank_controls(char *text);

/* Replaces control characters and malformed UTF-8 with '?', so that a terminal only shows it. */
void text_make_printable(char *text);
