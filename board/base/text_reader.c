#include "board/base/text_reader.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "board/base/encoding.h"
#include "board/base/file.h"
#include "board/base/text.h"

enum { BLOCK_BYTES = 1 << 16, CTRL_Z = 0x1A, TELLING_ASCII_BYTES = 20 };

struct TextReader {
    const char *name;
    FILE *file;                /* NULL when reading from memory. */
    const uint8_t *next, *end; /* The bytes not yet used. */
    bool converts;
    Encoding encoding;
    bool after_return; /* The last line ended in CR, so an LF that follows belongs to it. */
    bool cut_short;    /* The last line was given up before its end. */
    int64_t line_number;
    TextBuffer line, converted;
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
    if (reader->converts)
        encoding_close(&reader->encoding);
    text_buffer_release(&reader->line);
    text_buffer_release(&reader->converted);
    free(reader);
}

bool text_reader_set_encoding(TextReader *reader, const char *name, Error *error)
{
    Encoding encoding;

    if (name && !encoding_open(&encoding, name, error))
        return false;
    if (reader->converts)
        encoding_close(&reader->encoding);
    reader->converts = name != NULL;
    reader->encoding = name ? encoding : (Encoding){0};
    return true;
}

static bool has_bytes(TextReader *reader)
{
    if (reader->next == reader->end && reader->file) {
        reader->next = reader->block;
        reader->end = reader->block + fread(reader->block, 1, BLOCK_BYTES, reader->file);
    }
    return reader->next < reader->end;
}

static bool begins_with(const TextReader *reader, const char *mark)
{
    return (size_t)(reader->end - reader->next) >= strlen(mark) &&
           memcmp(reader->next, mark, strlen(mark)) == 0;
}

static bool follow_byte_order_mark(TextReader *reader, Error *error)
{
    if (begins_with(reader, "\xFF\xFE"))
        return text_reader_set_encoding(reader, "UTF-16LE", error);
    if (begins_with(reader, "\xFE\xFF"))
        return text_reader_set_encoding(reader, "UTF-16BE", error);
    return !begins_with(reader, BYTE_ORDER_MARK) || text_reader_set_encoding(reader, NULL, error);
}

/* Blocks have an even size, so only the end of a truncated file is half a unit. */
static int unit_bytes_at(const TextReader *reader, const uint8_t *at)
{
    return reader->encoding.unit_bytes == 2 && reader->end - at >= 2 ? 2 : 1;
}

static int unit_at(const TextReader *reader, const uint8_t *at)
{
    if (unit_bytes_at(reader, at) == 1)
        return at[0];
    return reader->encoding.big_endian ? at[0] << 8 | at[1] : at[1] << 8 | at[0];
}

static const uint8_t *find_line_end(const TextReader *reader)
{
    const uint8_t *at = reader->next;

    if (reader->encoding.unit_bytes == 2) {
        while (at < reader->end && unit_at(reader, at) != '\n' && unit_at(reader, at) != '\r')
            at += unit_bytes_at(reader, at);
    } else {
        while (at < reader->end && *at != '\n' && *at != '\r')
            at++;
    }
    return at;
}

static void gather_line(TextReader *reader)
{
    TextBuffer *line = &reader->line;

    text_buffer_clear(line);
    text_buffer_add(line, "");
    while (!(reader->cut_short = line->length > TEXT_MAX_LINE_BYTES || line->failed) &&
           has_bytes(reader)) {
        const uint8_t *stop = find_line_end(reader);

        text_buffer_add_bytes(line, (const char *)reader->next, (size_t)(stop - reader->next));
        reader->next = stop;
        if (stop < reader->end) {
            reader->after_return = unit_at(reader, stop) == '\r';
            reader->next += unit_bytes_at(reader, stop);
            return;
        }
    }
}

/* Lines of ASCII that were joined to a UTF-16 file would pass for one line of Chinese. */
static bool holds_ascii_lines(const TextBuffer *line)
{
    int run = 0;
    bool has_line_end = false;

    for (size_t i = 0; i < line->length && !(has_line_end && run >= TELLING_ASCII_BYTES); i++) {
        char c = line->text[i];

        run = text_is_space(c) || (c > ' ' && c <= '~') ? run + 1 : 0;
        has_line_end = run > 0 && (has_line_end || c == '\n');
    }
    return has_line_end && run >= TELLING_ASCII_BYTES;
}

/* Some programs end each line with a NUL, and DOS ends a file with Ctrl-Z. */
static bool trim_line(TextBuffer *line, char **start)
{
    char *text = line->text + (line->length > 0 && line->text[0] == '\0');
    char *end = line->text + line->length;

    if (strncmp(text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK)) == 0)
        text += strlen(BYTE_ORDER_MARK);
    if (end > text && (end[-1] == '\0' || end[-1] == CTRL_Z))
        *--end = '\0';
    *start = text;
    return text + strlen(text) == end;
}

static bool finish_line(TextReader *reader, char **line, Error *error)
{
    TextBuffer *raw = &reader->line;

    if (raw->failed)
        return error_set(error, "out of memory");
    if (raw->length > TEXT_MAX_LINE_BYTES)
        return error_set(error, "the line is longer than 16 MiB; is this a text file?");
    if (reader->encoding.unit_bytes == 2 && holds_ascii_lines(raw))
        return error_set(error, "the encoding changes from UTF-16 here; were two files joined?");
    if (reader->converts &&
        !encoding_to_utf8(&reader->encoding, raw->text, raw->length, &reader->converted))
        return error_set(error, "the line is not in the encoding %s", reader->encoding.name);
    return trim_line(reader->converts ? &reader->converted : raw, line) ||
           error_set(error, "the line holds a NUL byte; is this a text file? UTF-16 needs a "
                            "byte-order mark at the start of the file");
}

ReadStatus text_reader_next(TextReader *reader, char **line, Error *error)
{
    char *text = NULL;

    if (reader->cut_short)
        gather_line(reader);
    if (reader->cut_short) {
        error_set(error, reader->line.failed ? "out of memory" : "the line does not end");
        text_reader_blame(reader, error);
        return READ_FAILED;
    }
    if (reader->after_return && has_bytes(reader) && unit_at(reader, reader->next) == '\n')
        reader->next += unit_bytes_at(reader, reader->next);
    reader->after_return = false;
    if (!has_bytes(reader)) {
        if (!reader->file || !ferror(reader->file))
            return READ_END;
        error_from_errno(error, reader->name);
        return READ_FAILED;
    }
    if (reader->line_number == 0 && !follow_byte_order_mark(reader, error)) {
        error_prefix(error, "%s", reader->name);
        return READ_FAILED;
    }
    reader->line_number++;
    gather_line(reader);
    if (!finish_line(reader, &text, error)) {
        text_reader_blame(reader, error);
        return READ_FAILED;
    }
    *line = text;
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
    if (error && !reader->converts && reader->line.length <= TEXT_MAX_LINE_BYTES &&
        !text_is_utf8(text_buffer_text(&reader->line)))
        error_set(error, "%s (the line is not UTF-8)", error->message);
    return error_prefix(error, "%s:%" PRId64, reader->name, reader->line_number);
}
