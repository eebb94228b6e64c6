#include "board/base/encoding.h"

#include <strings.h>

#include "board/base/bsd.h"
#include "board/base/text.h"

enum { MAX_UTF8_BYTES_PER_BYTE = 4 };

#ifdef _WIN32
#include <windows.h>

/* Windows has no iconv, and knows encodings by number. */
static bool open_converter(Encoding *encoding)
{
    static const struct {
        const char *prefix;
        int base;
    } families[] = {{"cp", 0},         {"windows-", 0},      {"iso-8859-", 28590},
                    {"latin1", 28591}, {"latin2", 28592},    {"koi8-r", 20866},
                    {"koi8-u", 21866}, {"macintosh", 10000}, {"shift_jis", 932},
                    {"gbk", 936},      {"big5", 950},        {"utf-8", CP_UTF8}};

    for (int i = 0; i < LENGTH(families); i++) {
        const char *rest = encoding->name + strlen(families[i].prefix);
        int64_t number = 0;

        if (strncasecmp(encoding->name, families[i].prefix, strlen(families[i].prefix)) == 0 &&
            (!*rest || word_to_integer(word_of(rest), 1, UINT16_MAX, &number)))
            encoding->converter = families[i].base + number;
    }
    return encoding->unit_bytes == 2 || IsValidCodePage((UINT)encoding->converter);
}

void encoding_close(Encoding *encoding)
{
    (void)encoding;
}

/* Returns the bytes written, or -1. */
static int64_t convert(const Encoding *encoding, const char *bytes, size_t size, char *out,
                       size_t room)
{
    wchar_t *wide = malloc(size * sizeof *wide);
    int units = size % 2 ? 0 : (int)size / 2;

    if (!wide)
        return -1;
    if (encoding->unit_bytes == 1)
        units = MultiByteToWideChar((UINT)encoding->converter, MB_ERR_INVALID_CHARS, bytes,
                                    (int)size, wide, (int)size);
    else if (encoding->big_endian)
        _swab((char *)bytes, (char *)wide, (int)size);
    else
        memcpy(wide, bytes, size);

    int written =
        WideCharToMultiByte(CP_UTF8, WC_ERR_INVALID_CHARS, wide, units, out, (int)room, NULL, NULL);

    free(wide);
    return written > 0 ? written : -1;
}

#else
#include <iconv.h>

static bool open_converter(Encoding *encoding)
{
    encoding->converter = (intptr_t)iconv_open("UTF-8", encoding->name);
    return encoding->converter != -1;
}

static iconv_t converter_of(const Encoding *encoding)
{
    return (iconv_t)encoding->converter; // NOLINT(performance-no-int-to-ptr)
}

void encoding_close(Encoding *encoding)
{
    iconv_close(converter_of(encoding));
}

/* Returns the bytes written, or -1. The second call gives up a letter that awaits its accent. */
static int64_t convert(const Encoding *encoding, const char *bytes, size_t size, char *out,
                       size_t room)
{
    char *from = (char *)bytes;
    char *to = out;
    bool converted = iconv(converter_of(encoding), &from, &size, &to, &room) != (size_t)-1;

    iconv(converter_of(encoding), NULL, NULL, &to, &room);
    return converted ? to - out : -1;
}
#endif

bool encoding_open(Encoding *encoding, const char *name, Error *error)
{
    bool is_utf16 = strncasecmp(name, "utf-16", 6) == 0 || strncasecmp(name, "utf16", 5) == 0;
    Encoding opened = {.unit_bytes = is_utf16 ? 2 : 1,
                       .big_endian = is_utf16 && strpbrk(name, "bB")};

    strlcpy(opened.name,
            !is_utf16           ? name
            : opened.big_endian ? "UTF-16BE"
                                : "UTF-16LE",
            sizeof opened.name);
    if (!*name || !open_converter(&opened))
        return error_set(error, "this system has no encoding '%.40s'; others are cp1252 and cp1251",
                         name);
    *encoding = opened;
    return true;
}

bool encoding_to_utf8(const Encoding *encoding, const char *bytes, size_t size, TextBuffer *out)
{
    size_t room = size * MAX_UTF8_BYTES_PER_BYTE;

    text_buffer_clear(out);
    if (!text_buffer_reserve(out, room))
        return false;

    int64_t written = size > 0 ? convert(encoding, bytes, size, out->text, room) : 0;

    out->length = (size_t)int64_max(written, 0);
    out->text[out->length] = '\0';
    return written >= 0;
}
