/* Reading files whole, and writing them so that a failure never damages the old one. */
#pragma once

#include <stdio.h>

#include "board/base/error.h"

enum { PATH_SIZE = 4096 };

/* What a message should call a path: "-" is "standard input". */
const char *file_name(const char *path);

bool file_exists(const char *path);
bool file_is_terminal(FILE *file);

/* By name, or through any link. "-" is whatever standard input reads from. */
bool file_is_same(const char *path, const char *other);

/* Fails if this or any earlier write to the stream has failed. `name` is for the message. */
bool file_flush(FILE *file, const char *name, Error *error);

/* Opens for reading bytes; "-" is standard input. A folder is an error. */
FILE *file_open_input(const char *path, Error *error);
void file_close_input(FILE *file);

/* Returns the bytes with a NUL after them, for the caller to free(). Refuses over `limit`. */
uint8_t *file_read_all(const char *path, size_t limit, size_t *size, Error *error);

/* Opens or creates a file to read from its start and write at its end, for this process alone. */
FILE *file_open_log(const char *path, Error *error);

/*
 * Writes `bytes` in place of `old`, with which the log ends and which may be empty. After a
 * failure, whose cause is in errno, the log is as it was.
 */
bool file_replace_tail(FILE *log, const char *old, size_t old_size, const char *bytes, size_t size);

/* How to recognise a file that one of our commands makes. */
typedef struct FileKind {
    const char *name;  /* For a message: "a Polyglot book". */
    const char *start; /* Its first bytes. */
    const char *mark;  /* Text in its first KiB that others with that start lack; may be NULL. */
    bool (*recognizes)(FILE *file); /* Instead of those two, for a format without a signature. */
} FileKind;

/*
 * A made file replaces only an older one of its kind, or an empty one, and never an input. Ask
 * before the work, for every path that a user names. NULL inputs are passed over.
 */
bool file_may_replace(const char *path, const FileKind *kind, const char *const *inputs,
                      int input_count, Error *error);

/* A file being written beside its target, which it replaces only when it is complete. */
typedef struct NewFile {
    FILE *stream;
    char path[PATH_SIZE];
    char temporary[PATH_SIZE + 32]; /* Empty for "-", a device or a pipe: those are written to. */
} NewFile;

/* After success, write to `stream` and end with exactly one of the two calls below. */
bool new_file_open(NewFile *file, const char *path, Error *error);

/* Reports any failed write since the file was opened, so single writes need no checks. */
bool new_file_commit(NewFile *file, Error *error);
void new_file_abandon(NewFile *file);

bool file_write_all(const char *path, const void *bytes, size_t size, Error *error);
