/* Splits the lines of a PGN file into tokens. It knows nothing of chess; pgn_reader.c does. */
#pragma once

#include "board/base/text_reader.h"
#include "board/pgn/pgn.h"

enum { PGN_MAX_COMMENT_BYTES = 1 << 20 };

#define PGN_STRAY_BRACKET "a [ among the moves; comments go in { }, variations in ( )"

typedef enum PgnTokenKind {
    TOKEN_WORD, /* A move, unless the reader finds otherwise. */
    TOKEN_NUMBER,
    TOKEN_GLYPH,
    TOKEN_OPEN,
    TOKEN_CLOSE,
    TOKEN_RESULT,
    TOKEN_COMMENT, /* From here on, a token has no `word`. */
    TOKEN_TAG,
    TOKEN_BAD_TAG,
    TOKEN_BAD,
    TOKEN_BAD_LINE, /* The scanner's `fault` says why. */
    TOKEN_END
} PgnTokenKind;

/* Its strings last until the next token is scanned. */
typedef struct PgnToken {
    PgnTokenKind kind;
    Word word;        /* As written. */
    int number;       /* A move number, a glyph or a Result. */
    PgnTag tag;       /* For TOKEN_TAG. */
    const char *text; /* A comment, or what is wrong with a bad token. */
    int64_t line_number;
    bool starts_line, follows_blank_line;
    bool is_quoted; /* For tags: without quotes, it may be a remark in brackets. */
} PgnToken;

static inline bool pgn_token_has_word(const PgnToken *token)
{
    return token->kind < TOKEN_COMMENT;
}

static inline bool pgn_token_is_bad(const PgnToken *token)
{
    return token->kind == TOKEN_BAD || token->kind == TOKEN_BAD_LINE;
}

/* Start from {.source = reader}. */
typedef struct PgnScanner {
    TextReader *source;
    PgnToken token;
    bool unreadable; /* TOKEN_END came early, for the reason in `fault`. */
    Error fault;

    /* The rest is private. */
    const char *at; /* NULL before the first line and after the last. */
    int64_t line_number;
    bool at_line_start, after_blank_line, ended;
    TextBuffer text, joined;
    TextBuffer held; /* Lines, each with its NUL, that an unclosed comment may have swallowed. */
    size_t replayed; /* The bytes of `held` that have been scanned again. */
} PgnScanner;

/* Leaves the source alone. */
void pgn_scanner_release(PgnScanner *scanner);

/* Replaces `token`. */
void pgn_scanner_next(PgnScanner *scanner);

/* What follows the token on its line. */
const char *pgn_scanner_rest_of_line(const PgnScanner *scanner);

/* Stretches the token's word to the end of its line, or to a tag pair if one comes first. */
void pgn_scanner_skip_text(PgnScanner *scanner);

/* A short cut through the commonest text: " 12. Nf3+", or the same without a number. */
typedef struct PgnPlainMove {
    int number; /* 0 if there is none. */
    Word word;
    const char *end;
} PgnPlainMove;

/* After a word, sees whether such a move follows on the line, but stays in place. */
bool pgn_scanner_peek_move(const PgnScanner *scanner, PgnPlainMove *out);

static inline void pgn_scanner_pass_move(PgnScanner *scanner, const PgnPlainMove *move)
{
    scanner->at = move->end;
}
