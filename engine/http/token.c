#include "engine/http/token.h"

#include <stdint.h>

#include "board/base/bsd.h"

static const char alphabet[32 + 1] = "0123456789abcdefghjkmnpqrstvwxyz";

Token token_random(int length)
{
    uint8_t bytes[SECRET_LENGTH];
    Token token = {0};

    arc4random_buf(bytes, sizeof bytes);
    for (int i = 0; i < length; i++)
        token.text[i] = alphabet[bytes[i] % 32];
    return token;
}

Token token_parse(const char *text, int length)
{
    Token token = {0};

    if (text && strspn(text, alphabet) == (size_t)length && text[length] == '\0')
        memcpy(token.text, text, (size_t)length);
    return token;
}

bool token_matches(const Token *a, const Token *b)
{
    volatile int difference = 0;

    for (int i = 0; i < SECRET_LENGTH; i++)
        difference |= a->text[i] ^ b->text[i];
    return difference == 0 && token_exists(a);
}
