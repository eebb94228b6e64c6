#include "robot/camera/mjpeg_parser.h"

/* The byte after 0xFF, from table B.1 of ITU-T T.81. Those up to TEM, and RST0 to EOI, stand alone.
 */
enum { TEM = 0x01, RST0 = 0xD0, SOI = 0xD8, EOI = 0xD9, MARKER_PREFIX = 0xFF };

static void begin_frame(MjpegParser *parser)
{
    text_buffer_clear(&parser->partial);
    text_buffer_add(&parser->partial, "\xFF\xD8");
    parser->state = MJPEG_BEFORE_MARKER;
}

static void end_frame(MjpegParser *parser)
{
    TextBuffer older = parser->frame;

    parser->frame = parser->partial;
    parser->partial = older;
    parser->frame_count++;
    parser->bytes_since_frame = 0;
    parser->state = MJPEG_BETWEEN_FRAMES;
}

/* A frame that was cut short is given up when the next one starts. */
static void read_marker(MjpegParser *parser, uint8_t code)
{
    if (code == SOI)
        begin_frame(parser);
    else if (parser->state == MJPEG_BETWEEN_FRAMES)
        return;
    else if (code == EOI)
        end_frame(parser);
    else if (code > TEM && (code < RST0 || code > EOI))
        parser->state = MJPEG_LENGTH_HIGH;
}

/* Segments are skipped by their length, since one may hold a thumbnail with markers of its own. */
static void read_byte(MjpegParser *parser, uint8_t byte)
{
    switch (parser->state) {
    case MJPEG_BETWEEN_FRAMES:
    case MJPEG_BEFORE_MARKER:
        if (parser->after_ff && byte != MARKER_PREFIX)
            read_marker(parser, byte);
        parser->after_ff = byte == MARKER_PREFIX;
        break;
    case MJPEG_LENGTH_HIGH:
        parser->segment_left = (size_t)byte << 8;
        parser->state = MJPEG_LENGTH_LOW;
        break;
    case MJPEG_LENGTH_LOW:
        parser->segment_left += byte;
        parser->state = parser->segment_left > 2 ? MJPEG_SEGMENT : MJPEG_BEFORE_MARKER;
        break;
    case MJPEG_SEGMENT:
        /* The length counts its own two bytes. */
        if (--parser->segment_left == 2)
            parser->state = MJPEG_BEFORE_MARKER;
        break;
    }
}

bool mjpeg_parser_feed(MjpegParser *parser, const uint8_t *bytes, size_t size, Error *error)
{
    for (size_t i = 0; i < size; i++) {
        if (++parser->bytes_since_frame > parser->max_bytes)
            return error_set(error, "no JPEG frame ends within %zu MB", parser->max_bytes >> 20);
        if (parser->state != MJPEG_BETWEEN_FRAMES)
            text_buffer_add_char(&parser->partial, (char)bytes[i]);
        if (parser->partial.failed)
            return error_set(error, "there is no memory for a frame");
        read_byte(parser, bytes[i]);
    }
    return true;
}

void mjpeg_parser_release(MjpegParser *parser)
{
    text_buffer_release(&parser->frame);
    text_buffer_release(&parser->partial);
}
