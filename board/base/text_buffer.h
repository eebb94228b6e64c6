/* A string that grows. A lack of memory is remembered, so single additions need no checks. */
#pragma once

#include <string.h>

#include "board/base/compiler.h"

/* Start from {0}. `text` is NULL until something is added, and ends in a NUL from then on. */
typedef struct TextBuffer {
    char *text;
    size_t length, capacity;
    bool failed;
} TextBuffer;

void text_buffer_release(TextBuffer *buffer);

/* Makes room for `count` more bytes and the NUL. */
bool text_buffer_reserve(TextBuffer *buffer, size_t count);

static inline void text_buffer_add_bytes(TextBuffer *buffer, const char *bytes, size_t count)
{
    if ((!buffer->text || buffer->length + count >= buffer->capacity) &&
        !text_buffer_reserve(buffer, count))
        return;
    memcpy(buffer->text + buffer->length, bytes, count);
    buffer->length += count;
    buffer->text[buffer->length] = '\0';
}

static inline void text_buffer_add(TextBuffer *buffer, const char *text)
{
    text_buffer_add_bytes(buffer, text, strlen(text));
}

static inline void text_buffer_add_char(TextBuffer *buffer, char c)
{
    text_buffer_add_bytes(buffer, &c, 1);
}

/* Empties it and forgets any failure, but keeps the memory. */
static inline void text_buffer_clear(TextBuffer *buffer)
{
    buffer->length = 0;
    buffer->failed = false;
    if (buffer->text)
        buffer->text[0] = '\0';
}

/* Never NULL. */
static inline const char *text_buffer_text(const TextBuffer *buffer)
{
    return buffer->text ? buffer->text : "";
}
