#include "robot/wire/frame.h"

#include <string.h>

enum { HEAD = 4, TAIL = 5 }; /* "@11 " and "*CRC4". */

static const char hex_digits[] = "0123456789ABCDEF";

uint16_t frame_crc(const char *text, int length)
{
    uint16_t crc = 0xFFFF;

    for (int i = 0; i < length; i++) {
        crc = (uint16_t)(crc ^ (unsigned)(uint8_t)text[i] << 8);
        for (int bit = 0; bit < 8; bit++)
            crc = (uint16_t)((unsigned)crc << 1 ^ (crc & 0x8000 ? 0x1021u : 0));
    }
    return crc;
}

static void write_hex(char *out, uint16_t value, int digits)
{
    for (; digits > 0; digits--, value >>= 4)
        out[digits - 1] = hex_digits[value & 15];
}

/* -1 if a character is no digit. */
static int32_t read_hex(const char *text, int digits)
{
    int32_t value = 0;

    for (int i = 0; i < digits; i++) {
        const char *digit = text[i] ? strchr(hex_digits, text[i]) : NULL;

        if (!digit)
            return -1;
        value = value * 16 + (int32_t)(digit - hex_digits);
    }
    return value;
}

int frame_write(char out[FRAME_SIZE], uint8_t sequence, const char *instruction)
{
    int length = HEAD;

    out[0] = '@';
    write_hex(out + 1, sequence, 2);
    out[3] = ' ';
    while (*instruction && length < FRAME_SIZE - TAIL - 3)
        out[length++] = *instruction++;
    out[length++] = ';';
    out[length] = '*';
    write_hex(out + length + 1, frame_crc(out + 1, length - 1), 4);
    length += TAIL;
    out[length++] = '\n';
    out[length] = '\0';
    return length;
}

static bool unwrap(const char *text, int length, Frame *out)
{
    int star = length - TAIL;

    if (star <= HEAD || text[3] != ' ' || text[star] != '*' || read_hex(text + 1, 2) < 0 ||
        read_hex(text + star + 1, 4) != frame_crc(text + 1, star - 1))
        return false;

    const char *cursor = text + HEAD;

    /* A sound frame with a faulty instruction deserves a refusal, so it passes without a name. */
    out->sequence = (uint8_t)read_hex(text + 1, 2);
    if (!instruction_parse(&out->instruction, &cursor) || *cursor != ';' ||
        cursor + 1 != text + star)
        out->instruction = (Instruction){.count = 0};
    return true;
}

bool frame_read(FrameReader *reader, uint8_t byte, Frame *out)
{
    int length = reader->length;

    if (byte == '\n' || byte == '\r' || length == FRAME_SIZE) {
        reader->length = 0;
        return unwrap(reader->text, length, out);
    }
    if (byte == '@')
        reader->length = 0;
    if (byte == '@' || length > 0)
        reader->text[reader->length++] = (char)byte;
    return false;
}
