#include "robot/vision/jpeg.h"

#include <stb/stb_image_write.h>
#include <stdlib.h>
#include <string.h>

enum {
    MARK = 0xFF,
    BASELINE_FRAME = 0xC0,
    PROGRESSIVE_FRAME = 0xC2,
    HUFFMAN_TABLES = 0xC4,
    FIRST_RESTART = 0xD0,
    START_OF_IMAGE = 0xD8,
    END_OF_IMAGE = 0xD9,
    START_OF_SCAN = 0xDA
};

enum { MARKER_BYTES = 2, LENGTH_BYTES = 2, MAX_SCANS = 64 };

typedef struct Segment {
    int marker;
    const uint8_t *body;
    size_t size;
} Segment;

static int big_endian_16(const uint8_t *bytes)
{
    return bytes[0] << 8 | bytes[1];
}

/* Stuffed bytes, padding and restart markers belong to the coded data between segments. */
static bool starts_segment(const uint8_t *at)
{
    return at[0] == MARK && at[1] != 0 && at[1] != MARK &&
           (at[1] < FIRST_RESTART || at[1] > START_OF_IMAGE);
}

/* False if the bytes run out first. */
static bool next_segment(Segment *segment, const uint8_t **cursor, const uint8_t *end)
{
    const uint8_t *at = *cursor;

    while (end - at >= MARKER_BYTES && !starts_segment(at))
        at++;
    if (end - at < MARKER_BYTES)
        return false;
    *segment = (Segment){.marker = at[1]};
    at += MARKER_BYTES;
    if (segment->marker == END_OF_IMAGE)
        return true;
    if (end - at < LENGTH_BYTES || big_endian_16(at) < LENGTH_BYTES || big_endian_16(at) > end - at)
        return false;
    segment->body = at + LENGTH_BYTES;
    segment->size = (size_t)big_endian_16(at) - LENGTH_BYTES;
    *cursor = segment->body + segment->size;
    return true;
}

/* Older releases of stb_image write past a table that claims more than 256 codes. */
static bool tables_are_sound(const Segment *segment)
{
    enum { HEADER_BYTES = 17, MAX_CODES = 256 };
    size_t at = 0;

    while (at + HEADER_BYTES <= segment->size) {
        size_t codes = 0;

        for (size_t length = 1; length < HEADER_BYTES; length++)
            codes += segment->body[at + length];
        if (codes > MAX_CODES)
            return false;
        at += HEADER_BYTES + codes;
    }
    return at == segment->size;
}

bool jpeg_outline(JpegOutline *out, const uint8_t *bytes, size_t size, Error *error)
{
    const uint8_t *cursor = bytes;
    JpegOutline outline = {0};
    Segment segment = {0};
    int frames = 0;
    int scans = 0;

    while (segment.marker != END_OF_IMAGE) {
        if (!next_segment(&segment, &cursor, bytes + size))
            return error_set(error, "the picture is cut short");
        if (segment.marker == HUFFMAN_TABLES && !tables_are_sound(&segment))
            return error_set(error, "the picture is damaged (bad Huffman table)");
        outline.has_huffman_tables |= segment.marker == HUFFMAN_TABLES;
        scans += segment.marker == START_OF_SCAN;
        if (segment.marker >= BASELINE_FRAME && segment.marker <= PROGRESSIVE_FRAME) {
            frames++;
            outline.height = segment.size > 4 ? big_endian_16(segment.body + 1) : 0;
            outline.width = segment.size > 4 ? big_endian_16(segment.body + 3) : 0;
        }
    }
    if (frames != 1 || scans == 0 || scans > MAX_SCANS)
        return error_set(error, "the picture is damaged, or neither baseline nor progressive JPEG");
    *out = outline;
    return true;
}

typedef struct TinyFile {
    uint8_t bytes[1024];
    size_t size;
} TinyFile;

static void append(void *context, void *bytes, int size)
{
    TinyFile *file = context;

    if (file->size + (size_t)size <= sizeof file->bytes) {
        memcpy(file->bytes + file->size, bytes, (size_t)size);
        file->size += (size_t)size;
    }
}

/* The encoder writes the tables of the standard's Annex K, so any picture of its own has them. */
uint8_t *jpeg_with_standard_tables(const uint8_t *bytes, size_t *size, Error *error)
{
    const uint8_t pixel[3] = {0};
    TinyFile donor = {0};
    const uint8_t *cursor = donor.bytes;
    Segment tables = {0};

    stbi_write_jpg_to_func(append, &donor, 1, 1, LENGTH(pixel), pixel, 0);
    while (tables.marker != HUFFMAN_TABLES) {
        if (!next_segment(&tables, &cursor, donor.bytes + donor.size) || !tables.body) {
            error_set(error, "the picture has no Huffman tables");
            return NULL;
        }
    }

    size_t added = MARKER_BYTES + LENGTH_BYTES + tables.size;
    uint8_t *whole = malloc(*size + added);

    if (!whole) {
        error_set(error, "there is no memory for the picture");
        return NULL;
    }
    memcpy(whole, bytes, MARKER_BYTES);
    memcpy(whole + MARKER_BYTES, cursor - added, added);
    memcpy(whole + MARKER_BYTES + added, bytes + MARKER_BYTES, *size - MARKER_BYTES);
    *size += added;
    return whole;
}
