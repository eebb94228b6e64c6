/* What the fuzzers share. Each gives its input to some parsers and checks what comes out. */
#pragma once

#include <string.h>

#include "board/base/file.h"
#include "board/base/text_reader.h"
#include "board/position.h"

/* libFuzzer calls this with each input. It returns 0. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A failure aborts, which makes libFuzzer save the input. */
#define EXPECT(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))

_Noreturn void fuzz_fail(const char *condition, const char *file, int line);

/* Passes a parser's verdict on. A refusal must have left one printable line, which is wiped. */
bool accepted(bool verdict, Error *error);

void expect_utf8(const char *text);
void expect_same_position(const Position *a, const Position *b);

/* The input with a NUL after it and no room to spare, for the caller to free(). */
char *fuzz_text(const void *bytes, size_t size);

/* The same for the next line of a text; NULL at the end. */
char *fuzz_next_line(const char **cursor);

TextReader *fuzz_reader(const void *bytes, size_t size);

/* Two files, numbered 0 and 1, in a folder that is removed when the program ends. */
const char *fuzz_scratch_path(int number);

/* Writes scratch file 0, for a parser that takes only a path. */
const char *fuzz_file(const void *bytes, size_t size);

/* Puts the CRC-32 of the bytes after them, so that a parser reads on past its checksum. */
void fuzz_seal(uint8_t *bytes, size_t size);
