/* Turns text in a named encoding into UTF-8, with the system's own converter. */
#pragma once

#include "board/base/error.h"
#include "board/base/text_buffer.h"

typedef struct Encoding {
    char name[32];
    int unit_bytes; /* 2 for UTF-16, and otherwise 1. */
    bool big_endian;
    intptr_t converter;
} Encoding;

/* A name such as cp1252, windows-1251, latin1, iso-8859-2, koi8-r or utf-16le, in any case. */
bool encoding_open(Encoding *encoding, const char *name, Error *error);
void encoding_close(Encoding *encoding);

/* Replaces `out`. False if the bytes are not whole characters of the encoding, or memory lacks. */
bool encoding_to_utf8(const Encoding *encoding, const char *bytes, size_t size, TextBuffer *out);
