/*
 * An INI file as typed values. It remembers the line of each, to name in a message, and all the
 * text, so that a value can be changed without disturbing the comments.
 */
#pragma once

#include <stdio.h>

#include "board/base/text_reader.h"

enum { INI_FILE_MAX_LINES = 2000, INI_FILE_MAX_ENTRY = 190 };

typedef struct IniFile IniFile;

/* Reads to the end. The reader's name must outlive the result. */
IniFile *ini_file_create(TextReader *reader, Error *error);
IniFile *ini_file_load(const char *path, Error *error);
void ini_file_destroy(IniFile *file);
const char *ini_file_name(const IniFile *file);

/*
 * ---- Reading values. Fetch every key that may appear, then call ini_file_finish(). A missing or
 * faulty value is noted for then, and gives "", the lowest number or the first choice.
 */

bool ini_file_has(const IniFile *file, const char *section, const char *key);
const char *ini_file_text(IniFile *file, const char *section, const char *key);
double ini_file_real(IniFile *file, const char *section, const char *key, double low, double high);
int ini_file_integer(IniFile *file, const char *section, const char *key, int low, int high);

/* The index of the value among words that are separated by spaces. */
int ini_file_choice(IniFile *file, const char *section, const char *key, const char *choices);

/* For keys that may be left out. */
double ini_file_real_or(IniFile *file, const char *section, const char *key, double low,
                        double high, double fallback);
int ini_file_integer_or(IniFile *file, const char *section, const char *key, int low, int high,
                        int fallback);

/* `yes` or `no`, for a key that may be left out. */
bool ini_file_flag(IniFile *file, const char *section, const char *key, bool fallback);

/* For a key that may be repeated: each of its values in turn, and then NULL. */
const char *ini_file_next(IniFile *file, const char *section, const char *key);

/* Notes a fault in the value that was fetched last. */
void ini_file_refuse(IniFile *file, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether no fault has been noted so far; otherwise gives the first. */
bool ini_file_is_sound(const IniFile *file, Error *error);

/* Also refuses any key that was not fetched. Afterwards the values can be read afresh. */
bool ini_file_finish(IniFile *file, Error *error);

/* ---- Changing values. A new key goes after the last of its section, which may be new too. */

void ini_file_set(IniFile *file, const char *section, const char *key, const char *format, ...)
    PRINTF_LIKE(4, 5);
void ini_file_write(const IniFile *file, FILE *stream);
