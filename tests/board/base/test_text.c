#include "board/base/bsd.h"
#include "board/base/bytes.h"
#include "board/base/text.h"
#include "board/base/text_reader.h"
#include "tests/support/support.h"

#define assert_lines(literal, expected) check_lines(literal, sizeof(literal) - 1, expected)

static void check_lines(const char *bytes, size_t size, const char *expected)
{
    TextReader *reader = text_reader_create_from_memory("memory", bytes, size, NULL);
    char joined[256] = "";
    char *line = NULL;

    while (text_reader_next(reader, &line, NULL) == READ_OK) {
        strlcat(joined, line, sizeof joined);
        strlcat(joined, "|", sizeof joined);
    }
    text_reader_destroy(reader);
    ck_assert_str_eq(joined, expected);
}

START_TEST(lines_keep_their_bytes_unless_a_mark_names_the_encoding)
{
    assert_lines("R\xC3\xA9ti\n\nb", "R\xC3\xA9ti||b|");
    assert_lines("\xEF\xBB\xBFR\xC3\xA9ti\r\n\r\n\xEF\xBB\xBF"
                 "b\r\n",
                 "R\xC3\xA9ti||b|");
    assert_lines("R\xE9ti\r\rb\x1A", "R\xE9ti||b|");
    assert_lines("one\0\ntwo\n\0three\0", "one|two|three|");
    assert_lines("\xFF\xFER\0\xE9\0\r\0\n\0b\0", "R\xC3\xA9|b|");
    assert_lines("\xFE\xFF\0R\0\xE9\0\n\xD8\x3D\xDE\x00", "R\xC3\xA9|\xF0\x9F\x98\x80|");
    assert_lines("", "");
}
END_TEST

START_TEST(a_named_encoding_is_converted_and_a_line_outside_it_fails)
{
    TextReader *reader = text_reader_create_from_memory("f", "\xC1\xE5\n\x98\nb", 6, NULL);
    char *line = NULL;
    Error error;

    ck_assert(!text_reader_set_encoding(reader, "klingon", NULL));
    ck_assert(text_reader_set_encoding(reader, "cp1251", NULL));
    ck_assert_int_eq(text_reader_next(reader, &line, NULL), READ_OK);
    ck_assert_str_eq(line, "Бе");
    ck_assert_int_eq(text_reader_next(reader, &line, &error), READ_FAILED);
    ck_assert_str_eq(error.message, "f:2: the line is not in the encoding cp1251");
    ck_assert_int_eq(text_reader_next(reader, &line, NULL), READ_OK);
    text_reader_destroy(reader);
}
END_TEST

START_TEST(a_binary_file_fails_with_its_line)
{
    TextReader *reader = text_reader_create_from_memory("blob", "ok\na\0b", 6, NULL);
    char *line = NULL;
    Error error;

    ck_assert_int_eq(text_reader_next(reader, &line, &error), READ_OK);
    ck_assert_int_eq(text_reader_next(reader, &line, &error), READ_FAILED);
    assert_contains(error.message, "blob:2: ");
    text_reader_destroy(reader);
}
END_TEST

START_TEST(a_line_may_be_as_long_as_the_limit_and_no_longer)
{
    char *text = malloc(TEXT_MAX_LINE_BYTES + 1);
    char *line = NULL;

    memset(text, 'a', TEXT_MAX_LINE_BYTES + 1);
    for (size_t extra = 0; extra < 2; extra++) {
        TextReader *reader =
            text_reader_create_from_memory("long", text, TEXT_MAX_LINE_BYTES + extra, NULL);

        ck_assert_int_eq(text_reader_next(reader, &line, NULL), extra ? READ_FAILED : READ_OK);
        text_reader_destroy(reader);
    }
    free(text);
}
END_TEST

START_TEST(numbers_are_whole_in_range_and_never_wrap)
{
    static const char *const bad[] = {"", "-", "1x", "1.0", "11", "18446744073709551621"};
    int64_t value = 0;

    ck_assert(word_to_integer(word_of("-10"), -10, 10, &value));
    for (int i = 0; i < LENGTH(bad); i++)
        ck_assert(!word_to_integer(word_of(bad[i]), -10, 10, &value));
    ck_assert_int_eq(value, -10);
}
END_TEST

START_TEST(an_error_never_carries_control_characters)
{
    Error error;

    error_set(&error, "'%s'", "\x1B[2J\n\xFF\xC3\xA9");
    error_prefix(&error, "line %d", 3);
    ck_assert_str_eq(error.message, "line 3: '?[2J??\xC3\xA9'");
}
END_TEST

START_TEST(the_checksum_is_the_standard_crc32)
{
    ck_assert_uint_eq(bytes_crc32("123456789", 9), 0xCBF43926);
}
END_TEST

TEST_MAIN(a_named_encoding_is_converted_and_a_line_outside_it_fails,
          lines_keep_their_bytes_unless_a_mark_names_the_encoding,
          a_binary_file_fails_with_its_line, a_line_may_be_as_long_as_the_limit_and_no_longer,
          numbers_are_whole_in_range_and_never_wrap, an_error_never_carries_control_characters,
          the_checksum_is_the_standard_crc32)
