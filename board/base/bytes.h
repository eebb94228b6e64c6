/* Little-endian numbers and the checksum of our binary formats. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Each moves the cursor past the `size` bytes that it handles; the caller checks for room. */
static inline uint64_t bytes_take(const uint8_t **cursor, int size)
{
    uint64_t value = 0;

    for (int i = 0; i < size; i++)
        value |= (uint64_t)(*cursor)[i] << 8 * i;
    *cursor += size;
    return value;
}

static inline void bytes_put(uint8_t **cursor, uint64_t value, int size)
{
    for (int i = 0; i < size; i++)
        (*cursor)[i] = (uint8_t)(value >> 8 * i);
    *cursor += size;
}

/* The CRC-32 of zlib and PNG. */
uint32_t bytes_crc32(const void *bytes, size_t size);
