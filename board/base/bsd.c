#include "board/base/bsd.h"

#ifndef HAVE_LIBBSD

#ifdef _WIN32
#include <windows.h>

#include <ntsecapi.h>
#else
#include <sys/random.h>
#endif

size_t strlcpy(char *target, const char *source, size_t size)
{
    size_t length = strlen(source);

    if (size > 0) {
        size_t copied = length < size ? length : size - 1;

        memcpy(target, source, copied);
        target[copied] = '\0';
    }
    return length;
}

size_t strlcat(char *target, const char *source, size_t size)
{
    size_t used = strnlen(target, size);

    return used + strlcpy(target + used, source, size - used);
}

void arc4random_buf(void *buffer, size_t size)
{
    /* Like the original, it ends the program rather than hand out guessable bytes. */
    for (unsigned char *byte = buffer; size > 0; byte++, size--) {
#ifdef _WIN32
        if (!RtlGenRandom(byte, 1))
            abort();
#else
        if (getentropy(byte, 1) != 0)
            abort();
#endif
    }
}

#endif
