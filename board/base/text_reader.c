#include "board/base/text_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/file.h"
#include "board/base/memory.h"
#include "board/base/text.h"

enum { BLOCK_BYTES = 1 << 16, REPLACEMENT = 0xFFFD, CTRL_Z = 0x1A };

typedef enum Encoding { NOT_YET_KNOWN, BYTES, UTF16_LITTLE, UTF16_BIG } Encoding;

typedef struct Line {
    char *text;
    size_t length, capacity;
} Line;

struct TextReader {
    const char *name;
    FILE *file;                /* NULL when reading from memory. */
    const uint8_t *next, *end; /* The bytes not yet used. */
    Encoding encoding;
    bool after_return; /* The last line ended in CR, so an LF that follows belongs to it. */
    bool cut_short;    /* The last line was given up before its end. */
    bool out_of_memory;
    int64_t line_number;
    Line line, converted;
    uint8_t block[BLOCK_BYTES];
};

TextReader *text_reader_create_from_memory(const char *name, const void *bytes, size_t size,
                                           Error *error)
{
    TextReader *reader = calloc(1, sizeof *reader);

    if (!reader) {
        error_set(error, "%s: out of memory", name);
        return NULL;
    }
    reader->name = name;
    reader->next = bytes;
    reader->end = reader->next + size;
    return reader;
}

TextReader *text_reader_create(const char *path, Error *error)
{
    FILE *file = file_open_input(path, error);
    TextReader *reader =
        file ? text_reader_create_from_memory(file_name(path), "", 0, error) : NULL;

    if (reader)
        reader->file = file;
    else
        file_close_input(file);
    return reader;
}

void text_reader_destroy(TextReader *reader)
{
    if (!reader)
        return;
    file_close_input(reader->file);
    free(reader->line.text);
    free(reader->converted.text);
    free(reader);
}

static bool has_bytes(TextReader *reader)
{
    if (reader->next == reader->end && reader->file) {
        reader->next = reader->block;
        reader->end = reader->block + fread(reader->block, 1, BLOCK_BYTES, reader->file);
    }
    return reader->next < reader->end;
}

/* Without a mark, UTF-16 still shows by the zero half of its first character. */
static Encoding detect_encoding(const uint8_t *bytes, const uint8_t *end)
{
    if (end - bytes < 2)
        return BYTES;
    if ((bytes[0] == 0xFF && bytes[1] == 0xFE) || (bytes[0] && !bytes[1]))
        return UTF16_LITTLE;
    if ((bytes[0] == 0xFE && bytes[1] == 0xFF) || (!bytes[0] && bytes[1]))
        return UTF16_BIG;
    return BYTES;
}

static void append(TextReader *reader, Line *line, const void *bytes, size_t count)
{
    char *text = memory_grow(line->text, &line->capacity, line->length + count + 1, 1);

    if (!text) {
        reader->out_of_memory = true;
        return;
    }
    memcpy(text + line->length, bytes, count);
    line->text = text;
    line->length += count;
    text[line->length] = '\0';
}

static void append_character(TextReader *reader, Line *line, uint32_t code)
{
    static const uint8_t lead[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t length = code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4;
    uint8_t bytes[4];

    for (size_t i = length - 1; i > 0; i--, code >>= 6)
        bytes[i] = (uint8_t)(0x80 | (code & 0x3F));
    bytes[0] = (uint8_t)(lead[length] | code);
    append(reader, line, bytes, length);
}

static bool line_may_grow(TextReader *reader)
{
    reader->cut_short = reader->line.length > TEXT_MAX_LINE_BYTES || reader->out_of_memory;
    return !reader->cut_short;
}

static void gather_bytes(TextReader *reader)
{
    while (line_may_grow(reader) && has_bytes(reader)) {
        const uint8_t *stop = reader->next;

        while (stop < reader->end && *stop != '\n' && *stop != '\r')
            stop++;
        append(reader, &reader->line, reader->next, (size_t)(stop - reader->next));
        reader->next = stop;
        if (stop < reader->end) {
            reader->after_return = *reader->next++ == '\r';
            return;
        }
    }
}

/* Blocks have an even size, so only a truncated file can split a unit. */
static uint32_t peek_unit(const TextReader *reader)
{
    const uint8_t *at = reader->next;

    if (reader->encoding == BYTES)
        return at[0];
    if (reader->end - at < 2)
        return REPLACEMENT;
    return (uint32_t)(reader->encoding == UTF16_BIG ? at[0] << 8 | at[1] : at[1] << 8 | at[0]);
}

static uint32_t take_unit(TextReader *reader)
{
    uint32_t unit = peek_unit(reader);

    reader->next += reader->encoding == BYTES || reader->end - reader->next < 2 ? 1 : 2;
    return unit;
}

static void gather_utf16(TextReader *reader)
{
    while (line_may_grow(reader) && has_bytes(reader)) {
        uint32_t code = take_unit(reader);

        if (code == '\n' || code == '\r') {
            reader->after_return = code == '\r';
            return;
        }
        if ((code & 0xFC00) == 0xD800 && has_bytes(reader) &&
            (peek_unit(reader) & 0xFC00) == 0xDC00)
            code = 0x10000 + ((code & 0x3FF) << 10 | (take_unit(reader) & 0x3FF));
        else if ((code & 0xF800) == 0xD800)
            code = REPLACEMENT;
        append_character(reader, &reader->line, code);
    }
}

static void gather_line(TextReader *reader)
{
    reader->line.length = 0;
    append(reader, &reader->line, "", 0);
    if (reader->encoding == BYTES)
        gather_bytes(reader);
    else
        gather_utf16(reader);
}

static uint32_t windows_1252(uint8_t byte)
{
    static const uint16_t from_0x80[32] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};

    return byte >= 0x80 && byte < 0xA0 ? from_0x80[byte - 0x80] : byte;
}

/*
 * Joined files mix encodings and carry marks in mid-stream, so each character is judged alone:
 * what is not UTF-8 is Windows-1252.
 */
static Line *to_utf8(TextReader *reader)
{
    Line *out = &reader->converted;
    uint8_t all_bits = 0;

    for (size_t i = 0; i < reader->line.length; i++)
        all_bits |= (uint8_t)reader->line.text[i];
    if (all_bits < 0x80)
        return &reader->line;

    out->length = 0;
    append(reader, out, "", 0);
    for (const char *at = reader->line.text; *at;) {
        int length = text_utf8_length(at);

        if (length == 0)
            append_character(reader, out, windows_1252((uint8_t)*at));
        else if (strncmp(at, "\xEF\xBB\xBF", 3) != 0)
            append(reader, out, at, (size_t)length);
        at += length ? length : 1;
    }
    return out;
}

static ReadStatus fail(const TextReader *reader, const char *cause, Error *error)
{
    error_set(error, "%s", cause);
    text_reader_blame(reader, error);
    return READ_FAILED;
}

ReadStatus text_reader_next(TextReader *reader, char **line, Error *error)
{
    if (reader->cut_short)
        gather_line(reader);
    if (reader->cut_short)
        return fail(reader, reader->out_of_memory ? "out of memory" : "the line does not end",
                    error);
    if (reader->after_return && has_bytes(reader) && peek_unit(reader) == '\n')
        take_unit(reader);
    reader->after_return = false;
    if (!has_bytes(reader)) {
        if (!reader->file || !ferror(reader->file))
            return READ_END;
        error_from_errno(error, reader->name);
        return READ_FAILED;
    }
    if (reader->encoding == NOT_YET_KNOWN)
        reader->encoding = detect_encoding(reader->next, reader->end);

    reader->line_number++;
    gather_line(reader);
    if (reader->out_of_memory)
        return fail(reader, "out of memory", error);
    if (reader->line.length > TEXT_MAX_LINE_BYTES)
        return fail(reader, "the line is longer than 16 MiB", error);
    if (strlen(reader->line.text) != reader->line.length)
        return fail(reader, "the line holds a NUL byte; is this a text file?", error);

    Line *result = to_utf8(reader);

    if (reader->out_of_memory)
        return fail(reader, "out of memory", error);
    if (result->length > 0 && result->text[result->length - 1] == CTRL_Z) /* DOS's end of file. */
        result->text[result->length - 1] = '\0';
    *line = result->text;
    return READ_OK;
}

ReadStatus text_reader_next_entry(TextReader *reader, char **line, Error *error)
{
    for (;;) {
        char *text = NULL;
        ReadStatus status = text_reader_next(reader, &text, error);

        if (status != READ_OK)
            return status;
        text_make_plain(text);
        text = text_trim(text);
        if (*text && *text != '#') {
            *line = text;
            return READ_OK;
        }
    }
}

const char *text_reader_name(const TextReader *reader)
{
    return reader->name;
}

int64_t text_reader_line_number(const TextReader *reader)
{
    return reader->line_number;
}

bool text_reader_blame(const TextReader *reader, Error *error)
{
    return error_prefix(error, "%s:%" PRId64, reader->name, reader->line_number);
}
