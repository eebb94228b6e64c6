#include "board/pgn/pgn_scanner.h"

#include <stdlib.h>

#include "board/pgn/pgn_symbols.h"
#include "board/pgn/pgn_tag.h"

enum { MAX_GLYPH = 255, MAX_NUMBER_DIGITS = 7, OPCODE_LENGTH = 6, MAX_TAG_LINES = 8 };

void pgn_scanner_release(PgnScanner *scanner)
{
    text_buffer_release(&scanner->text);
    text_buffer_release(&scanner->joined);
    text_buffer_release(&scanner->held);
}

const char *pgn_scanner_rest_of_line(const PgnScanner *scanner)
{
    return scanner->at ? scanner->at : "";
}

void pgn_scanner_skip_text(PgnScanner *scanner)
{
    while (*scanner->at && !pgn_tag_begins(scanner->at))
        scanner->at++;
    scanner->token.word.length = (int)(scanner->at - scanner->token.word.start);
}

static void give_bad(PgnScanner *scanner, PgnTokenKind kind, const char *cause)
{
    scanner->token.kind = kind;
    scanner->token.text = cause;
}

/* ---- Lines */

typedef enum LineStatus { LINE_READ, LINE_BAD, LINE_NONE } LineStatus;

static LineStatus read_fresh_line(PgnScanner *scanner)
{
    int64_t before = text_reader_line_number(scanner->source);
    char *line = NULL;
    ReadStatus status =
        scanner->ended ? READ_END : text_reader_next(scanner->source, &line, &scanner->fault);

    scanner->line_number = text_reader_line_number(scanner->source);
    scanner->at = line;
    if (status == READ_OK)
        return LINE_READ;
    if (scanner->line_number > before)
        return LINE_BAD;
    scanner->unreadable |= status == READ_FAILED;
    scanner->ended = true;
    return LINE_NONE;
}

static LineStatus next_line(PgnScanner *scanner)
{
    scanner->at_line_start = true;
    if (scanner->replayed == scanner->held.length)
        return read_fresh_line(scanner);
    scanner->at = scanner->held.text + scanner->replayed;
    scanner->replayed += strlen(scanner->at) + 1;
    scanner->line_number++;
    return LINE_READ;
}

static void give_bad_line(PgnScanner *scanner)
{
    scanner->token.line_number = scanner->line_number;
    give_bad(scanner, TOKEN_BAD_LINE, "");
}

/* Moves to the next character that is not a space, unless the file ends or is damaged first. */
static bool find_token(PgnScanner *scanner)
{
    for (;;) {
        while (scanner->at && *scanner->at) {
            char c = *scanner->at;
            int space = c == ' ' ? 1 : c > ' ' && c <= '~' ? 0 : pgn_space_length(scanner->at);

            if (!space)
                return true;
            scanner->at += space;
        }
        scanner->after_blank_line |= scanner->at_line_start;

        LineStatus status = next_line(scanner);

        if (status == LINE_BAD)
            give_bad_line(scanner);
        else if (status == LINE_NONE)
            scanner->token.kind = TOKEN_END;
        if (status != LINE_READ)
            return false;
        if (*scanner->at == '%') { /* The standard's escape. */
            scanner->at = "";
            scanner->at_line_start = false;
        }
    }
}

/* ---- Comments */

static void give_comment(PgnScanner *scanner, const char *text)
{
    scanner->token.kind = TOKEN_COMMENT;
    scanner->token.text = text;
}

/* Comments do not nest, but a second closing brace on the line shows that the writer thought so. */
static const char *find_comment_end(const char *text)
{
    int inner = 0;

    for (const char *at = text; *(at += strcspn(at, "{}")); at++) {
        if (*at == '{')
            inner++;
        else if (inner-- == 0 || at[1 + strcspn(at + 1, "{}")] != '}')
            return at;
    }
    return NULL;
}

static bool may_begin_game(const char *line)
{
    line = text_skip_spaces(line);
    return pgn_tag_begins(line) || (line[0] == '1' && line[1] == '.' && line[2] != '.');
}

/* Keeps the line if a game may have begun by now. False once the comment cannot be closed. */
static bool hold_line(PgnScanner *scanner, int64_t *first_held)
{
    const char *line = scanner->at;

    if (!*first_held && may_begin_game(line)) {
        *first_held = scanner->line_number;
        text_buffer_clear(&scanner->held);
    }
    if (!*first_held)
        return true;
    text_buffer_add_bytes(&scanner->held, line, strlen(line) + 1);
    scanner->replayed = scanner->held.length;
    return line[strcspn(line, "{}")] != '{';
}

/*
 * A comment may quote a game, but one that was left open would swallow the games after it.
 * So lines are held from the first tag pair or first move on, and are scanned again if the comment
 * then meets another opening brace, the end of the file or its limit.
 */
static void scan_comment(PgnScanner *scanner)
{
    TextBuffer *text = &scanner->text;
    int64_t first_held = 0;
    LineStatus status = LINE_READ;

    text_buffer_clear(text);
    scanner->at++;
    do {
        const char *end = find_comment_end(scanner->at);

        text_buffer_add_bytes(text, scanner->at,
                              end ? (size_t)(end - scanner->at) : strlen(scanner->at));
        if (end && !text->failed) {
            scanner->at = end + 1;
            scanner->at_line_start = false;
            give_comment(scanner, text->text);
            return;
        }
        text_buffer_add_char(text, '\n');
    } while (text->length <= PGN_MAX_COMMENT_BYTES && (status = next_line(scanner)) == LINE_READ &&
             hold_line(scanner, &first_held));

    scanner->at = "";
    if (status == LINE_BAD && !first_held) {
        give_bad_line(scanner);
        return;
    }
    if (first_held) {
        scanner->replayed = 0;
        scanner->line_number = first_held - 1;
    }
    give_bad(scanner, TOKEN_BAD,
             text->length > PGN_MAX_COMMENT_BYTES
                 ? "the comment that starts here has no closing } within 1 MiB"
                 : "the comment that starts here has no closing }");
}

/* ---- Tags */

static void give_tag(PgnScanner *scanner)
{
    const char *name = scanner->text.text;

    scanner->token.kind = TOKEN_TAG;
    scanner->token.tag = (PgnTag){name, name + strlen(name) + 1};
}

/* Not so a blank line, another tag, or what may well be the moves. */
static bool may_continue_tag(const char *line)
{
    line = text_skip_spaces(line);
    return *line && !strchr("[{*", *line) && (!text_is_digit(*line) || strstr(line, "\"]"));
}

/* Mail programs wrap long values, and web forms let line ends into them. */
static bool scan_wrapped_tag(PgnScanner *scanner)
{
    TextBuffer *joined = &scanner->joined;

    text_buffer_clear(joined);
    text_buffer_add(joined, scanner->at);
    for (int i = 1; i < MAX_TAG_LINES && joined->length < PGN_MAX_TAG_BYTES; i++) {
        if (next_line(scanner) != LINE_READ || !may_continue_tag(scanner->at))
            return false;
        text_buffer_add_char(joined, ' ');

        int line_start = (int)joined->length;

        text_buffer_add(joined, scanner->at);

        int length = joined->failed ? 0 : pgn_tag_parse(&scanner->text, joined->text);

        if (length > line_start) {
            scanner->at += length - line_start;
            scanner->at_line_start = false;
            return true;
        }
    }
    scanner->at = "";
    return false;
}

static void scan_bracket(PgnScanner *scanner)
{
    bool is_quoted = pgn_tag_begins(scanner->at);
    int length =
        is_quoted || scanner->token.starts_line ? pgn_tag_parse(&scanner->text, scanner->at) : 0;

    scanner->token.is_quoted = is_quoted;
    scanner->at += length;
    if (length || (is_quoted && scan_wrapped_tag(scanner))) {
        give_tag(scanner);
    } else if (is_quoted || (scanner->token.starts_line && scanner->at[1] >= 'A')) {
        give_bad(scanner, TOKEN_BAD_TAG, "the tag is not like [Name \"value\"], or is over 4 KiB");
        if (!is_quoted)
            scanner->at = "";
    } else {
        scanner->at++;
        give_bad(scanner, TOKEN_BAD, PGN_STRAY_BRACKET);
    }
}

/* ---- Moves and what stands between them */

static bool is_letter_or_digit(char c)
{
    return ((unsigned)(c - '0') < 10) | ((unsigned)((c | 0x20) - 'a') < 26); /* Without a branch. */
}

/* A letter of any script or a figurine: whatever is not a space, a dash or a sign. */
static int wide_letter_length(const char *at)
{
    int glyph;

    if (strncmp(at, "\uFE0E", 2) == 0) /* A variation selector, after a figurine. */
        return text_utf8_length(at);
    if ((unsigned char)*at < 0x80 || pgn_space_length(at) || pgn_dash_length(at) ||
        pgn_sign_length(at, &glyph) || strncmp(at, "½", 2) == 0)
        return 0;
    return text_utf8_length(at);
}

/* What is not a letter or a digit, and yet continues a move: as in e2-e4, e8=Q and e8(Q). */
static int joint_length(const char *at)
{
    if (*at == '(')
        return text_is_digit(at[-1]) && at[1] && strchr("QRBN", at[1]) && at[2] == ')' ? 3 : 0;

    int joint = *at == '=' || *at == ':' || *at == '/' || *at == '@' ? 1 : pgn_dash_length(at);

    if (!joint)
        return wide_letter_length(at);
    return is_letter_or_digit(at[joint]) || wide_letter_length(at + joint) ? joint : 0;
}

static void give_word(PgnScanner *scanner, PgnTokenKind kind, int length)
{
    scanner->token.kind = kind;
    scanner->token.word = (Word){scanner->at, length};
    scanner->at += length;
}

/* Takes at least one character. */
static void scan_word(PgnScanner *scanner)
{
    const char *end = scanner->at + 1;

    while ((*end & 0xC0) == 0x80)
        end++;

    for (int joint = 1; joint; end += joint) {
        while (is_letter_or_digit(*end))
            end++;
        joint = *end == ' ' || *end == '+' || !*end ? 0 : joint_length(end);
    }
    if (end[0] == '.' && end[1] == 'p' && end[-1] == 'e' && end - scanner->at > 1)
        end--; /* exd6e.p. */
    give_word(scanner, TOKEN_WORD, (int)(end - scanner->at));
    if (end[0] == '+' && (end[1] == ' ' || !end[1]))
        scanner->at++; /* A check is too common to be looked up among the signs. */
}

static bool scan_result(PgnScanner *scanner)
{
    Result result;
    int length = pgn_result_length(scanner->at, &result);

    if (length) {
        scanner->token.number = (int)result;
        give_word(scanner, TOKEN_RESULT, length);
    }
    return length > 0;
}

static void scan_digits(PgnScanner *scanner)
{
    const char *at = scanner->at;
    int digits = 0;
    int number = 0;

    for (; text_is_digit(at[digits]) && digits < MAX_NUMBER_DIGITS; digits++)
        number = number * 10 + at[digits] - '0';
    if (digits == 1 && number <= 1 && scan_result(scanner))
        return;
    if (at[digits] != '.' && (number == 0 || digits >= OPCODE_LENGTH || at[digits] == '-' ||
                              at[digits] == '/' || at[digits] == ':')) {
        scan_word(scanner);
        return;
    }
    while (at[digits] == '.')
        digits++;
    scanner->token.number = number;
    give_word(scanner, TOKEN_NUMBER, digits);
}

static void scan_numeric_glyph(PgnScanner *scanner)
{
    int digits = (int)strspn(++scanner->at, "0123456789");
    int64_t glyph = 0;

    give_word(scanner, TOKEN_GLYPH, digits);
    if (!word_to_integer(scanner->token.word, 0, MAX_GLYPH, &glyph))
        give_bad(scanner, TOKEN_BAD, "a $ needs a glyph's number, from 0 to 255");
    scanner->token.number = (int)glyph;
}

/* False for a sign that adds nothing. */
static bool scan_sign(PgnScanner *scanner)
{
    const char *at = scanner->at;
    int length = pgn_sign_length(at, &scanner->token.number);

    if (length) {
        give_word(scanner, TOKEN_GLYPH, length);
        return scanner->token.number != NO_GLYPH;
    }
    if (strncmp(at, "(=)", 3) == 0) {
        scanner->at += 3;
        give_comment(scanner, "draw offered");
    } else if (*at == '(') {
        give_word(scanner, TOKEN_OPEN, 1);
    } else if (*at == '-' || *at == '@' || *at == '<') { /* A null move, with luck. */
        give_word(scanner, TOKEN_WORD, (int)strspn(at, "-@<>"));
    } else if (!scan_result(scanner)) {
        scan_word(scanner);
    }
    return true;
}

static bool is_forum_tag(const char *at)
{
    int glyph;

    return (at[1] == '/' || at[1] == 'p' || at[1] == 'P') && pgn_sign_length(at, &glyph);
}

static bool scan_token(PgnScanner *scanner)
{
    const char *at = scanner->at;

    if (text_is_digit(*at)) {
        scan_digits(scanner);
    } else if (is_letter_or_digit(*at) && at[1] != '.') {
        scan_word(scanner);
    } else if (*at == '[' && !is_forum_tag(at)) {
        scan_bracket(scanner);
    } else if (*at == '{') {
        scan_comment(scanner);
    } else if (*at == ';') {
        scanner->at = "";
        give_comment(scanner, at + 1);
    } else if (*at == '$') {
        scan_numeric_glyph(scanner);
    } else if (*at == ')') {
        give_word(scanner, TOKEN_CLOSE, 1);
    } else if (*at == '}') {
        scanner->at++;
        give_bad(scanner, TOKEN_BAD, "a } closes no comment");
    } else {
        return scan_sign(scanner);
    }
    return true;
}

void pgn_scanner_next(PgnScanner *scanner)
{
    PgnToken *token = &scanner->token;

    token->starts_line = token->follows_blank_line = false;
    while (find_token(scanner)) {
        token->line_number = scanner->line_number;
        token->starts_line |= scanner->at_line_start;
        token->follows_blank_line |= scanner->after_blank_line;
        scanner->at_line_start = scanner->after_blank_line = false;
        if (scan_token(scanner))
            return;
    }
}

bool pgn_scanner_peek_move(const PgnScanner *scanner, PgnPlainMove *out)
{
    const char *at = scanner->at;

    if (*at++ != ' ')
        return false;
    out->number = 0;
    if (text_is_digit(*at)) {
        while (text_is_digit(*at) && out->number < MAX_COUNTER)
            out->number = out->number * 10 + *at++ - '0';
        if (*at++ != '.' || out->number == 0)
            return false;
        at += *at == ' ';
    }
    out->word.start = at;
    while (is_letter_or_digit(*at))
        at++;
    out->word.length = (int)(at - out->word.start);
    out->end = at + (*at == '+');
    return *out->end == ' ' || !*out->end;
}
