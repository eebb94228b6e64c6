#include "board/base/bytes.h"

#include "board/base/compiler.h"

enum { SLICES = 8 };

/* Slicing-by-8: table N gives a byte's remainder after N more bytes. */
static uint32_t remainder_of[SLICES][256];

AT_START_UP static void fill_remainders(void)
{
    for (uint32_t byte = 0; byte < 256; byte++) {
        uint32_t crc = byte;

        for (int slice = 0; slice < SLICES; slice++) {
            for (int bit = 0; bit < 8; bit++)
                crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320 : 0);
            remainder_of[slice][byte] = crc;
        }
    }
}

uint32_t bytes_crc32(const void *bytes, size_t size)
{
    const uint8_t *cursor = bytes;
    uint32_t crc = UINT32_MAX;

    for (; size >= SLICES; size -= SLICES) {
        uint64_t word = bytes_take(&cursor, SLICES) ^ crc;

        crc = 0;
        for (int i = 0; i < SLICES; i++)
            crc ^= remainder_of[SLICES - 1 - i][word >> 8 * i & 0xFF];
    }
    for (; size > 0; size--)
        crc = crc >> 8 ^ remainder_of[0][(crc ^ *cursor++) & 0xFF];
    return ~crc;
}
