#include "board/base/bytes.h"

#include "board/base/compiler.h"

static uint32_t remainder_of[256];

AT_START_UP static void fill_remainders(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;

        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
        remainder_of[byte] = crc;
    }
}

uint32_t bytes_crc32(const void *bytes, size_t size)
{
    const uint8_t *byte = bytes;
    uint32_t crc = UINT32_MAX;

    for (size_t i = 0; i < size; i++)
        crc = crc >> 8 ^ remainder_of[(crc ^ byte[i]) & 0xFF];
    return ~crc;
}
