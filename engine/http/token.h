/* Random strings that serve as ids and as secrets. */
#pragma once

#include <stdbool.h>

/* Each character carries five bits. */
enum { ID_LENGTH = 12, SECRET_LENGTH = 26 };

/* {0} is no token. */
typedef struct Token {
    char text[SECRET_LENGTH + 1];
} Token;

Token token_random(int length);

/* No token, unless the text (which may be NULL) is exactly one of this length. */
Token token_parse(const char *text, int length);

static inline bool token_exists(const Token *token)
{
    return token->text[0] != '\0';
}

/* Takes the same time wherever they differ. A token that does not exist matches nothing. */
bool token_matches(const Token *a, const Token *b);
