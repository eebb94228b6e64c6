/*
 * Streams the lines of a text file, with LF, CRLF or CR line ends. The encoding is never guessed:
 * bytes pass through, unless the caller or a byte-order mark names one, and then they become UTF-8.
 */
#pragma once

#include "board/base/error.h"

enum { TEXT_MAX_LINE_BYTES = 16 << 20 };

typedef struct TextReader TextReader;

typedef enum ReadStatus { READ_OK, READ_END, READ_FAILED } ReadStatus;

/* "-" is standard input. The path must outlive the reader. */
TextReader *text_reader_create(const char *path, Error *error);

/* Reads bytes that are already in memory. They and the name must outlive the reader. */
TextReader *text_reader_create_from_memory(const char *name, const void *bytes, size_t size,
                                           Error *error);

void text_reader_destroy(TextReader *reader);

/* Before the first line. NULL names none, and a byte-order mark overrides it. */
bool text_reader_set_encoding(TextReader *reader, const char *name, Error *error);

/* For a table of options in board/base/command.h. */
#define OPTION_ENCODING(to) \
    OPTION_TEXT("encoding", "NAME", to, "of the input, such as cp1252; it is turned into UTF-8")

/*
 * Gives the next line without its line end. The caller may change it; it lasts until the next
 * call. A NUL byte inside it, an overlong or misencoded line or a read error fails, with the file
 * and line in the message. A further call goes on at the next line, or fails on the same one if its
 * end is still far off.
 */
ReadStatus text_reader_next(TextReader *reader, char **line, Error *error);

/*
 * As above, for a file of notation rather than prose: each line is made plain and trimmed, and
 * blank ones and those that start with '#' are passed over.
 */
ReadStatus text_reader_next_entry(TextReader *reader, char **line, Error *error);

const char *text_reader_name(const TextReader *reader);

/* The number of the line last given, counted from 1. */
int64_t text_reader_line_number(const TextReader *reader);

/* Puts "FILE:LINE" before the error's message, and returns false. */
bool text_reader_blame(const TextReader *reader, Error *error);
