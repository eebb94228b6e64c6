#include "robot/sim/line_buffer.h"

#include <string.h>

void line_buffer_add(LineBuffer *buffer, uint8_t byte)
{
    bool ends = byte == '\n' || byte == '\r';

    if (byte && buffer->count < sizeof buffer->bytes - !ends)
        buffer->bytes[buffer->count++] = (char)(ends ? '\n' : byte);
}

bool line_buffer_peek(const LineBuffer *buffer, char line[LINE_BUFFER_SIZE])
{
    const char *end = memchr(buffer->bytes, '\n', buffer->count);

    if (!end)
        return false;
    memcpy(line, buffer->bytes, (size_t)(end - buffer->bytes));
    line[end - buffer->bytes] = '\0';
    return true;
}

void line_buffer_drop(LineBuffer *buffer)
{
    const char *end = memchr(buffer->bytes, '\n', buffer->count);
    size_t length = end ? (size_t)(end - buffer->bytes) + 1 : 0;

    buffer->count -= length;
    memmove(buffer->bytes, buffer->bytes + length, buffer->count);
}
