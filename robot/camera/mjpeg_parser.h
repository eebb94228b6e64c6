/*
 * Cuts a Motion JPEG stream into frames by JPEG's own markers. What lies between frames is passed
 * over, so it does not matter how a camera writes its multipart boundaries and lengths, if at all.
 */
#pragma once

#include "board/base/error.h"
#include "board/base/text_buffer.h"

typedef enum MjpegState {
    MJPEG_BETWEEN_FRAMES,
    MJPEG_BEFORE_MARKER, /* As in a scan's entropy-coded data. */
    MJPEG_LENGTH_HIGH,
    MJPEG_LENGTH_LOW,
    MJPEG_SEGMENT
} MjpegState;

/* Start from {.max_bytes}. */
typedef struct MjpegParser {
    size_t max_bytes; /* From the end of one frame to the end of the next. */
    TextBuffer frame; /* The newest whole frame. The caller may swap it for another buffer. */
    int64_t frame_count;

    MjpegState state;
    TextBuffer partial;
    bool after_ff;
    size_t segment_left, bytes_since_frame;
} MjpegParser;

/* Takes the stream's next bytes, cut anywhere. After a failure it can only be released. */
bool mjpeg_parser_feed(MjpegParser *parser, const uint8_t *bytes, size_t size, Error *error);

void mjpeg_parser_release(MjpegParser *parser);
