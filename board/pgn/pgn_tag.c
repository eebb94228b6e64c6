#include "board/pgn/pgn_tag.h"

#include <ctype.h>

#include "board/pgn/pgn_symbols.h"

static const char *skip_spaces(const char *text)
{
    for (int length; (*text <= ' ' || *text > '~') && (length = pgn_space_length(text)) > 0;)
        text += length;
    return text;
}

/* The name after the bracket; its length is 0 if there is none. */
static Word name_of(const char *text)
{
    const char *start = skip_spaces(text + 1);
    const char *end = start;

    while (isalnum((unsigned char)*end) || (end > start && *end && strchr("_+#=:-.", *end)))
        end++;
    return (Word){start, (int)(end - start)};
}

/* Word processors curl quotes. */
static int quote_length(const char *text)
{
    if (*text != '\xE2')
        return *text == '"';
    return text[1] == '\x80' && text[2] >= '\x9C' && text[2] <= '\x9E' ? 3 : 0;
}

bool pgn_tag_begins(const char *text)
{
    if (*text != '[')
        return false;

    Word name = name_of(text);

    return name.length > 0 && quote_length(skip_spaces(name.start + name.length));
}

static bool ends_line_or_precedes_tag(const char *text)
{
    text = skip_spaces(text);
    return !*text || pgn_tag_begins(text);
}

/* The first quote that no backslash escapes, or where the search for it ends. */
static const char *end_by_the_standard(const char *value)
{
    const char *at = value + strcspn(value, "\"\\");

    while (at[0] == '\\' && at[1] && at - value < PGN_MAX_TAG_BYTES)
        at += 2 + strcspn(at + 2, "\"\\");
    return at;
}

/*
 * The closing quote is one that a bracket follows. That is certain in a well-formed value. After
 * a stray quote, or a backslash that may escape nothing, the one that ends the line is preferred.
 */
static const char *find_closing_quote(const char *value, bool curled)
{
    const char *first_candidate = NULL;
    bool well_formed = true;
    bool escaped = false;
    const char *plain_end = end_by_the_standard(value);

    if (!curled && plain_end[0] == '"' && plain_end[1] == ']')
        return plain_end - value < PGN_MAX_TAG_BYTES ? plain_end : NULL;
    for (const char *at = value; *at && at - value < PGN_MAX_TAG_BYTES; at++) {
        int quote = curled ? quote_length(at) : *at == '"';

        if (quote) {
            const char *next = skip_spaces(at + quote);

            if (*next == ']' && ((well_formed && !escaped) || ends_line_or_precedes_tag(next + 1)))
                return at;
            if (*next == ']' && !first_candidate)
                first_candidate = at;
            well_formed &= escaped;
        }
        escaped = *at == '\\' && !escaped;
    }
    return first_candidate;
}

/* Any other backslash is part of the text, as in a Windows path. */
static void add_unescaped(TextBuffer *out, const char *at, const char *end)
{
    for (const char *slash; (slash = memchr(at, '\\', (size_t)(end - at))) && slash + 1 < end;) {
        bool escapes = slash[1] == '\\' || slash[1] == '"' || slash[1] == '\'';

        text_buffer_add_bytes(out, at, (size_t)(slash - at));
        text_buffer_add_char(out, slash[escapes]);
        at = slash + 1 + escapes;
    }
    text_buffer_add_bytes(out, at, (size_t)(end - at));
}

/* [Round 3] or [Site 'Oslo'], alone on its line. Returns the closing bracket. */
static const char *add_unquoted(TextBuffer *out, const char *value)
{
    const char *bracket = value + strcspn(value, "\"[]");
    const char *end = bracket;

    if (*bracket != ']' || *skip_spaces(bracket + 1) || end - value > PGN_MAX_TAG_BYTES)
        return NULL;
    while (end > value && text_is_space(end[-1]))
        end--;
    if (end - value >= 2 && *value == '\'' && end[-1] == '\'')
        add_unescaped(out, value + 1, end - 1);
    else
        add_unescaped(out, value, end);
    return bracket;
}

static const char *add_quoted(TextBuffer *out, const char *opening)
{
    const char *value = opening + quote_length(opening);
    const char *closing = find_closing_quote(value, *opening != '"');

    if (!closing)
        return NULL;
    add_unescaped(out, value, closing);
    return skip_spaces(closing + quote_length(closing));
}

int pgn_tag_parse(TextBuffer *out, const char *text)
{
    Word name = name_of(text);
    const char *value = skip_spaces(name.start + name.length);

    if (name.length == 0 || name.length > PGN_MAX_TAG_BYTES)
        return 0;
    text_buffer_clear(out);
    text_buffer_add_bytes(out, name.start, (size_t)name.length);
    text_buffer_add_char(out, '\0');

    const char *bracket = quote_length(value) ? add_quoted(out, value) : add_unquoted(out, value);

    return bracket && !out->failed ? (int)(bracket + 1 - text) : 0;
}
