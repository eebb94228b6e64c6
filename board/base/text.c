#include "board/base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

Word word_of(const char *text)
{
    return (Word){text, (int)strnlen(text, INT32_MAX)};
}

Word word_next(const char **cursor)
{
    const char *start = text_skip_spaces(*cursor);
    const char *end = start;

    while (*end && !text_is_space(*end))
        end++;
    *cursor = end;
    return (Word){start, (int)(end - start)};
}

bool word_is(Word word, const char *text)
{
    return strncmp(word.start, text, (size_t)word.length) == 0 && text[word.length] == '\0';
}

bool word_is_any_case(Word word, const char *text)
{
    return strncasecmp(word.start, text, (size_t)word.length) == 0 && text[word.length] == '\0';
}

bool word_to_integer(Word word, int64_t low, int64_t high, int64_t *out)
{
    bool negative = word.length > 0 && word.start[0] == '-';
    int first = negative || (word.length > 0 && word.start[0] == '+');
    int64_t value = 0;

    if (first == word.length)
        return false;
    for (int i = first; i < word.length; i++) {
        int digit = word.start[i] - '0';

        if (!text_is_digit(word.start[i]) || value > (INT64_MAX - digit) / 10)
            return false;
        value = value * 10 + digit;
    }
    if (negative)
        value = -value;
    if (value < low || value > high)
        return false;

    *out = value;
    return true;
}

bool text_to_real(const char *text, double *out)
{
    char *end = NULL;
    double value = strtod(text, &end);

    if (end == text || *end || !isfinite(value) || strpbrk(text, "xX"))
        return false;

    *out = value;
    return true;
}

char *text_trim(char *text)
{
    size_t length = strlen(text);

    while (length > 0 && text_is_space(text[length - 1]))
        text[--length] = '\0';
    while (text_is_space(*text))
        text++;
    return text;
}

void text_make_plain(char *text)
{
    static const struct {
        const char *typeset;
        char plain;
    } signs[] = {{"\u00A0", ' '}, {"\u202F", ' '}, {"\u2011", '-'}, {"\u2013", '-'},
                 {"\u2014", '-'}, {"\u2212", '-'}, {"\u201C", '"'}, {"\u201D", '"'}};
    char *out = text;

    for (; *text; out++) {
        size_t length = 1;

        *out = *text;
        for (int i = 0; (*out & 0x80) && i < LENGTH(signs); i++) {
            if (strncmp(text, signs[i].typeset, strlen(signs[i].typeset)) == 0) {
                length = strlen(signs[i].typeset);
                *out = signs[i].plain;
            }
        }
        text += length;
    }
    *out = '\0';
}

int text_utf8_length(const char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    unsigned char lead = (unsigned char)text[0];

    if (lead < 0x80)
        return 1;
    if (lead < 0xC0 || lead >= 0xF8)
        return 0;

    int length = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : 2;
    uint32_t code = lead & (0x7FU >> length);

    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (uint32_t)(text[i] & 0x3F);
    }

    bool surrogate = code >= 0xD800 && code <= 0xDFFF;

    return code < smallest[length] || code > 0x10FFFF || surrogate ? 0 : length;
}

bool text_is_utf8(const char *text)
{
    for (int length = 1; *text; text += length) {
        length = text_utf8_length(text);
        if (length == 0)
            return false;
    }
    return true;
}

void text_blank_controls(char *text)
{
    for (bool is_utf8 = text_is_utf8(text); *text; text++)
        memset(text, ' ', (size_t)text_control_length(text, is_utf8));
}

void text_make_printable(char *text)
{
    while (*text) {
        int length = text_utf8_length(text);

        if (length == 0 || text_control_length(text, true))
            *text++ = '?';
        else
            text += length;
    }
}
