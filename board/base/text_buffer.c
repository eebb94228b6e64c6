#include "board/base/text_buffer.h"

#include <stdlib.h>

#include "board/base/memory.h"

void text_buffer_release(TextBuffer *buffer)
{
    free(buffer->text);
    *buffer = (TextBuffer){0};
}

bool text_buffer_reserve(TextBuffer *buffer, size_t count)
{
    char *text = memory_grow(buffer->text, &buffer->capacity, buffer->length + count + 1, 1);

    if (!text) {
        buffer->failed = true;
        return false;
    }
    buffer->text = text;
    text[buffer->length] = '\0';
    return true;
}
