/* The bytes that a G-code controller has received and not yet acted on. */
#pragma once

#include "board/base/compiler.h"

enum { LINE_BUFFER_SIZE = 128 };

/* Start from {0}. */
typedef struct LineBuffer {
    char bytes[LINE_BUFFER_SIZE];
    size_t count;
} LineBuffer;

/* When it is full, all but a line end is lost. */
void line_buffer_add(LineBuffer *buffer, uint8_t byte);

/* Copies the first whole line, if there is one, without taking it. */
bool line_buffer_peek(const LineBuffer *buffer, char line[LINE_BUFFER_SIZE]);
void line_buffer_drop(LineBuffer *buffer);
