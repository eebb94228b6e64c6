/* The segments of a JPEG file, checked before the decoder is trusted with it. */
#pragma once

#include "board/base/error.h"

typedef struct JpegOutline {
    int width, height;
    bool has_huffman_tables; /* Motion JPEG from a webcam usually leaves them out. */
} JpegOutline;

/* Fails if the file ends early, lacks a frame or a scan, or has an impossible Huffman table. */
bool jpeg_outline(JpegOutline *out, const uint8_t *bytes, size_t size, Error *error);

/* A copy, for the caller to free(), with the tables that Motion JPEG implies. Updates `size`. */
uint8_t *jpeg_with_standard_tables(const uint8_t *bytes, size_t *size, Error *error);
