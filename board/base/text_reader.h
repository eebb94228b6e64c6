/*
 * Streams the lines of a text file as people save it: UTF-8, UTF-16 or Latin-1 (Windows-1252),
 * with or without byte-order marks, and with LF, CRLF or CR line ends. Lines come out as UTF-8.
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

/*
 * Gives the next line without its line end. The caller may change it; it lasts until the next
 * call. A NUL byte, an overlong line or a read error fails, with the file and line in the message.
 * A further call goes on at the next line, or fails on the same one if its end is still far off.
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
