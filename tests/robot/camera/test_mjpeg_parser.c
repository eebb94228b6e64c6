#include "robot/camera/mjpeg_parser.h"
#include "tests/support/support.h"

/* With a thumbnail in its EXIF segment, a stuffed byte, a restart marker and a fill byte. */
#define FRAME "\xFF\xD8\xFF\xE1\0\x08\xFF\xD8--\xFF\xD9\xFF\xDA\0\x02xy\xFF\0z\xFF\xD0w\xFF\xFF\xD9"
#define PART "\r\n--frame\r\nContent-Type: image/jpeg\r\nContent-Length: 3\r\n\r\n"

static void assert_frames(const char *stream, size_t size, int count)
{
    for (size_t cut = 0; cut <= size; cut++) {
        MjpegParser parser = {.max_bytes = 200};

        ck_assert(mjpeg_parser_feed(&parser, (const uint8_t *)stream, cut, NULL));
        ck_assert(mjpeg_parser_feed(&parser, (const uint8_t *)stream + cut, size - cut, NULL));
        ck_assert_int_eq(parser.frame_count, count);
        ck_assert_uint_eq(parser.frame.length, sizeof FRAME - 1);
        ck_assert_mem_eq(parser.frame.text, FRAME, sizeof FRAME - 1);
        mjpeg_parser_release(&parser);
    }
}

#define ASSERT_FRAMES(stream, count) assert_frames(stream, sizeof(stream) - 1, count)

START_TEST(frames_are_found_with_any_headers_or_none)
{
    ASSERT_FRAMES(PART FRAME PART FRAME PART FRAME, 3);
    ASSERT_FRAMES(FRAME FRAME "\0\0\xFF" FRAME, 3);
}
END_TEST

START_TEST(a_frame_that_is_cut_short_is_passed_over)
{
    ASSERT_FRAMES("tail\xFF\xD9" PART "\xFF\xD8\xFF\xDA\0\x02xy" PART FRAME PART "\xFF\xD8\xFF", 1);
}
END_TEST

START_TEST(a_stream_in_which_no_frame_ends_is_refused)
{
    const char *endless[] = {"\xFF\xD8xx", "text"};

    for (int i = 0; i < LENGTH(endless); i++) {
        MjpegParser parser = {.max_bytes = 1 << 20};
        size_t fed = 0;
        Error error;

        while (fed < 2 << 20 && mjpeg_parser_feed(&parser, (const uint8_t *)endless[i], 4, &error))
            fed += 4;
        ck_assert_uint_eq(fed, 1 << 20);
        assert_contains(error.message, "within 1 MB");
        mjpeg_parser_release(&parser);
    }
}
END_TEST

TEST_MAIN(frames_are_found_with_any_headers_or_none, a_frame_that_is_cut_short_is_passed_over,
          a_stream_in_which_no_frame_ends_is_refused)
