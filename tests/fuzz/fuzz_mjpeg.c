/* Motion JPEG streams, which must yield the same frames however they are cut up. */
#include "robot/camera/mjpeg_parser.h"
#include "tests/fuzz/harness.h"

enum { MAX_BYTES = 600 };

static bool feed(MjpegParser *parser, const uint8_t *bytes, size_t size, size_t step)
{
    Error error = {""};

    for (size_t at = 0; at < size; at += step) {
        if (!accepted(
                mjpeg_parser_feed(parser, bytes + at, size - at < step ? size - at : step, &error),
                &error))
            return false;
    }
    return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    MjpegParser whole = {.max_bytes = MAX_BYTES}, pieces = whole;
    const TextBuffer *frame = &whole.frame;

    EXPECT(feed(&whole, bytes, size, size) == feed(&pieces, bytes, size, 1 + size % 7));
    EXPECT(whole.frame_count == pieces.frame_count && frame->length == pieces.frame.length);
    EXPECT(frame->length <= MAX_BYTES && whole.partial.length <= MAX_BYTES);
    if (whole.frame_count > 0) {
        EXPECT(memcmp(frame->text, pieces.frame.text, frame->length) == 0);
        EXPECT(memmem(bytes, size, frame->text, frame->length));
        EXPECT(memcmp(frame->text, "\xFF\xD8", 2) == 0 &&
               memcmp(frame->text + frame->length - 2, "\xFF\xD9", 2) == 0);
    }
    mjpeg_parser_release(&whole);
    mjpeg_parser_release(&pieces);
    return 0;
}
